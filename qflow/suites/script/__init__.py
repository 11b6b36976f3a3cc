"""A case's Steps, Assertions and Cross_Layer_Checks, parsed once for every rule and for the live checker."""

from qflow.suites.script.lines import Line, parse_lines
from qflow.suites.script.operations import Capture, Operation
from qflow.suites.script.parse import Script, assertions, parse_script, script_of

__all__ = ["Capture", "Line", "Operation", "Script", "assertions", "parse_lines", "parse_script", "script_of"]
