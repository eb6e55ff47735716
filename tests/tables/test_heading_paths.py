from rollkeeper.tables.formats.markdown import pipe_tables
from rollkeeper.tables.report import Report


def test_a_pipe_table_has_every_heading_above_it():
    table = "| Name |\n|---|\n| Rat |\n\n"
    note = f"{table}# Fights\n## Marsh\n### Enemies\n{table}## Tower\n{table}{table}"
    assert [path for path, _ in pipe_tables(note, Report())] == [
        (),
        ("Fights", "Marsh", "Enemies"),
        ("Fights", "Tower"),
        ("Fights", "Tower"),
    ]
