import pytest
import yaml

from qflow.ci.commands.matrix import combinations


@pytest.mark.parametrize(
    ("matrix", "names"),
    [
        ("{node: [20, 22], include: [{node: 22, cover: true}]}", ["t (20)", "t (22)"]),
        ("{node: [20], include: [{cover: true, node: 24}]}", ["t (20)", "t (24, true)"]),
        ("{db: [{name: pg, port: 5432}], flags: ['']}", ["t (pg, 5432)"]),
        ("{db: [{name: pg, v: 1}, {name: my, v: 2}], exclude: [{db: {name: PG}}]}", ["t (my, 2)"]),
        ("{node: '${{ fromJSON(inputs.nodes) }}'}", ["t (18)", "t (20)"]),
        (f"{{a: [{'x' * 120}]}}", [f"t ({'x' * 94}..."]),
    ],
)
def test_jobs_are_named_as_github_names_them(matrix, names):
    found = combinations(yaml.safe_load(matrix), {"inputs": {"nodes": "[18, 20]"}})
    assert [each.job_name("t") for each in found] == names
