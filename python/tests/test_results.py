"""What the generated dataclasses keep to, whichever fields they gain."""

from dataclasses import fields

from hashlife import Identity, Notes, Part, Pattern, Rect, SoupCensus


def test_fields_are_given_in_the_order_of_their_release():
    (block,) = Pattern("2o$2o!").census(parts=True).parts
    assert block == Part("xs4_33", "block", Rect(0, 0, 2, 2), 1, (0, 0), None, None)
    found = Pattern("2o$2o!").identify()
    assert found == Identity("still-life", 1, (0, 0), 0, "xs4_33", found.searched)


def test_an_identity_has_a_hash_even_with_a_dict_of_what_it_emits():
    gun = Pattern.named("gosper-gun")
    assert len({gun.identify(), gun.identify()}) == 1


def test_objects_come_commonest_first():
    assert list(Pattern.named("r-pentomino").census().objects)[:2] == ["xs4_33", "xq4_153"]


def test_every_field_that_python_can_give_reaches_the_library():
    notes = Notes("1", "2", ("3",))
    found = SoupCensus(
        soups=4,
        objects={"xs4_33": 2},
        samples={"xs4_33": 3},
        unsettled={0: "unsettled", 1: "growing", 2: "growing"},
        out_of_memory=frozenset({0}),
        exploded=frozenset({1}),
        growing={"yl1": frozenset({2})},
        longest_lived=((3, 10**30),),
    )
    for given in notes, found:
        assert all(getattr(given, field.name) for field in fields(given)), "give it a value above"
    assert Pattern("o!").with_notes(notes).notes == notes
    assert found.merge(SoupCensus()) == found
