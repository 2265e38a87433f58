from kit.sums import missed_carries, right_sums, small_sums
from ninetynine.learning.history import REMEMBERED, Memory


def test_no_number_of_easier_sums_makes_her_forget_a_harder_one():
    hard, easy, memory = missed_carries(5), small_sums(3 * REMEMBERED, "cross-ten", 20), Memory()
    assert memory.keep(hard + easy) == hard + easy[-REMEMBERED:]
    assert memory.wants == 99


def test_harder_sums_make_her_forget_easier_ones():
    hard, memory = right_sums(REMEMBERED), Memory()
    assert memory.keep(small_sums(9, "cross-ten", 20) + hard) == hard
    assert memory.wants is None
