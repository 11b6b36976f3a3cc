"""Reads errors out of CI logs and tools' output."""

from qflow.ci.logs.flakes import flake_reason
from qflow.ci.logs.job_log import read_log
from qflow.ci.logs.output import parse_output

__all__ = ["flake_reason", "parse_output", "read_log"]
