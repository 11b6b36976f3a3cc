"""A job's commands in order. A step that only compares files stands for the earlier ones that write them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from qflow.ci.commands.own_tasks import writes
from qflow.ci.commands.plan import CiCommand, CommandKind, kind_of
from qflow.ci.commands.steps import TracedStep, only_compares

#: A command, with the positions of the steps that it stands for.
PlacedCommand = tuple[set[int], CiCommand]
_WRITES = 2


def job_commands(steps: Sequence[TracedStep], failed: Mapping[int, CommandKind]) -> list[PlacedCommand]:
    """Failed steps stay whole."""
    whole = {at: kind for at, kind in failed.items() if not only_compares(steps[at].calls)}
    for position in failed.keys() - whole.keys():
        whole |= dict.fromkeys(_unknown_generator(steps[:position]), CommandKind.BUILD)
    found: list[PlacedCommand] = []
    for position, step in enumerate(steps):
        commands = step.known_commands()
        if position in whole and step.statements:
            installs, rest = step.whole(whole[position])
            commands = [rest, *commands] if rest.obstacle else [*installs, rest]
        found += (({position}, command) for command in commands)
        if position not in whole and found and any(only_compares(statement.calls) for statement in step.statements):
            _join_writers(found, position, position in failed)
    return found


def _unknown_generator(before: Sequence[TracedStep]) -> list[int]:
    """The position of the last step that could have written, if it has unknown programs."""
    for position, step in reversed(list(enumerate(before))):
        if kind_of(step.calls) is CommandKind.UNKNOWN and not any(each.is_unknown_test for each in step.statements):
            return [position]
        if any(call.kind in (CommandKind.BUILD, CommandKind.INSTALL) or writes(call) for call in step.calls):
            break
    return []


def _join_writers(found: list[PlacedCommand], comparison: int, has_failed: bool) -> None:
    """Makes one check of the formatters and generators, which fails by changing a file."""
    top = max(_writing_rank(command) for _, command in found)
    writers = [index for index, (_, command) in enumerate(found) if _writing_rank(command) == top]
    settings = {
        (command.directory, command.env, command.preamble, command.obstacle)
        for _, command in (found[i] for i in writers)
    }
    installs = any(command.kind is CommandKind.INSTALL for _, command in found[writers[0] : writers[-1]])
    joined = writers if top == _WRITES and len(settings) == 1 and not installs else writers[-1:]
    positions, commands = zip(*(found.pop(index) for index in reversed(joined)), strict=True)
    command = replace(
        commands[0],
        command="\n".join(each.command for each in reversed(commands)),
        calls=tuple(call for each in reversed(commands) for call in each.calls),
        must_not_write=True,
        whole=joined == writers or top < _WRITES if has_failed else any(each.whole for each in commands),
    )
    found.insert(joined[0], ({comparison}.union(*positions), command))


def _writing_rank(command: CiCommand) -> int:
    """How likely it is to change tracked files. Hooks and some linters do without being told to."""
    generates = command.kind is CommandKind.BUILD or kind_of(command.calls) is CommandKind.UNKNOWN
    return _WRITES if generates or any(map(writes, command.calls)) else int(command.kind is CommandKind.LINT)
