"""The stored counts of surviving mutants: wrong queries that return the right answer."""

from templates.common.yaml_file import StrictModel


class MutantSurvival(StrictModel):
    """How many mutants of one kind were run, and how many have the question's answer.

    Attributes:
        open_mutants: The number of mutants of open (not yes/no) questions.
        open_survivors: How many of those have the question's answer.
        yes_no_mutants: The number of mutants of yes/no questions.
        yes_no_survivors: How many of those have the question's answer.
    """

    open_mutants: int = 0
    open_survivors: int = 0
    yes_no_mutants: int = 0
    yes_no_survivors: int = 0

    def list_counts(self) -> list[tuple[str, int, int]]:
        """Return ("open" or "yes/no", survivors, mutants) for each type that has a mutant."""
        counts = (
            ("open", self.open_survivors, self.open_mutants),
            ("yes/no", self.yes_no_survivors, self.yes_no_mutants),
        )
        return [row for row in counts if row[-1]]
