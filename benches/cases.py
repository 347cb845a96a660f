"""The patterns that the benchmark runs, and their right results.

The results are those of Golly 3.3 or lifelib 2.5.6, which are checked against them again
in every run, except where a comment says otherwise.
"""

from dataclasses import dataclass, replace

from checksum import Summary
from inputs import Collected, Large, Soup, Source, Typed

HASHLIFE_PEERS = ("lifelib", "gol_engines ×1", "gol_engines ×2", "Golly")
STREAMLIFE_PEERS = ("gol_engines StreamLife ×1", "gol_engines StreamLife ×2", "lifelib StreamLife")
GOLLY_FIRST = ("Golly", "lifelib")
ALONE = ()
LARGER_THAN_LIFE = "Larger than Life"


@dataclass(frozen=True)
class Case:
    name: str
    source: Source
    generations: int
    expected: Summary
    #: The peers to run, the likely winner first so that the others can be stopped early.
    peers: tuple[str, ...] = HASHLIFE_PEERS
    #: The table that gol_engines gets. It is fastest with the smallest that holds the whole run.
    table_gib: int = 1
    #: What Golly calls its algorithm for the rule.
    algorithm: str = "HashLife"


@dataclass(frozen=True)
class Steps:
    """A run whose every generation is counted."""

    name: str
    source: Source
    generations: int
    #: That of the last.
    population: int


#: Richard Guy's glider.
GLIDER = "bo$2bo$3o!"
#: Bill Gosper's gun, whose gliders reach the wall after two million generations.
WALLED_GUN = Typed(
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$"
    "2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    "B3/S23:P1000000,1000000",
)

# fmt: off
WORKLOADS = [
    Case(
        "soup", Soup(2048, 2048), 2**15,
        Summary(130697, (-8192, -8187, 18431, 18426), 0x09D92379CAC114D8),
        ("QuickLife", *HASHLIFE_PEERS),
    ),
    Case(
        "line-puffer", Collected("Life/Puffers/line-puffer-unstable.rle"), 2**17,
        Summary(227962, (-32567, -32628, 98120, 65211), 0x025CE379982439EC),
    ),
    Case(
        "novelty", Collected("HashLife/unlimited-novelty.mc"), 500_000,
        Summary(2032368, (-124932, -124932, 374994, 375001), 0x07B39872B4AEA462),
    ),
    Case(
        "fermat", Collected("Life/Miscellaneous/fermat-primes.rle"), 1_000_000,
        Summary(5235805, (-83335, -500000, 584173, 584062), 0x199BAAF3584DCE21),
    ),
    Case(
        "metacatacryst", Collected("HashLife/metacatacryst.mc"), 2**32,
        Summary(96610819553, (-1073741512, -1073741689, 2147543062, 2147497966), 0x1C2B46D5131F13F3),
    ),
    Case(
        "gotts-dots", Collected("HashLife/gotts-dots.mc"), 10_000_000_000,
        Summary(15708923227, (-2499999550, -2499999913, 7499999737, 4999999840), 0x0CAEA97183BFDE42),
    ),
    Case(
        "metapixel", Collected("HashLife/metapixel-p216-gun.mc.gz"), 2**22,
        Summary(120809723, (-262144, -262143, 290816, 243712), 0x15C164A1737C7480),
    ),
    Case(
        "hexadecimal", Collected("HashLife/hexadecimal.mc.gz"), 2**19,
        Summary(2053550, (0, 0, 32768, 20480), 0x157067D9A8FCE780),
    ),
    Case(
        "propagator", Collected("HashLife/linear-propagator-p237228340.mc.gz"), 2**23,
        Summary(290209, (-297, -359, 14826990, 14827022), 0x1D25B38D0FB65C49),
    ),
    Case(
        "gemini", Large("gemini.mc.gz"), 2**16,
        Summary(847373, (-71, 0, 4217884, 4220191), 0x15440ADB86900FE4),
    ),
    Case(
        "pi", Large("pi.mc.gz"), 2**28,
        Summary(1189443, (-57972, -12820, 117573, 155887), 0x025653F593EA19D2),
    ),
    Case(
        "caterpillar", Large("caterpillar.mc.gz"), 270,
        Summary(11967399, (0, -102, 4195, 330721), 0x06C0231F74F61766),
    ),
]

# Release 0.1 and gol_engines agree on these results. Of the plain HashLife peers, only the one that
# is fastest on the shorter runs of these patterns takes part.
STREAMS = [
    Case(
        "demonoid", Large("demonoid.mc.gz"), 2**19,
        Summary(27599, (130, -136, 54955, 55035), 0x0B1150DCEE3CC216),
        (*STREAMLIFE_PEERS, "gol_engines ×2"),
    ),
    Case(
        "gemini-long", Large("gemini.mc.gz"), 2**20,
        Summary(846294, (-1766, -12, 4219821, 4220203), 0x0394C599AE3497BF),
        ("gol_engines ×1", "gol_engines ×2", *STREAMLIFE_PEERS), table_gib=8,
    ),
    Case(
        "propagator-long", Collected("HashLife/linear-propagator-p237228340.mc.gz"), 2**26,
        Summary(292182, (-297, -501, 14826990, 14827164), 0x107F521D4935690D),
        (*STREAMLIFE_PEERS, "gol_engines ×2"), table_gib=2,
    ),
]

# These two lists have the results of release 0.1. Golly or gol_engines confirms each population,
# that of a spaceship by way of its period.
MORE_PERIODIC = [
    Case(
        "hex-counter", Large("hex-counter.mc.gz"), 2**20,
        Summary(281726, (0, 0, 9568, 6767), 0x0B889A1FC780C42F),
        ALONE,
    ),
    Case(
        "caterloopillar", Large("caterloopillar.mc.gz"), 2**36,
        Summary(99408, (0, -4042322100, 448, 151709), 0x10F15EA988E62528),
        ALONE,
    ),
    Case(
        "centipede-long", Large("centipede.mc.gz"), 10**9,
        Summary(626790, (-16, -129166677, 11656, 126716), 0x143764D263D37885),
        ALONE,
    ),
    Case(
        "caterpillar-long", Large("caterpillar.mc.gz"), 10**9,
        Summary(11900844, (0, -377777783, 4195, 330729), 0x1198F73825F3DA57),
        ALONE,
    ),
]

MORE_LARGE = [
    Case(
        "pi-long", Large("pi.mc.gz"), 2**31,
        Summary(1189508, (-57972, -12820, 117573, 155887), 0x0B60B21C79A989CE),
    ),
    Case(
        "mersenne", Large("mersenne.mc.gz"), 2**28,
        Summary(3581474, (-64, 872, 18493, 7074), 0x0856A75312F11405),
    ),
    Case(
        "centipede", Large("centipede.mc.gz"), 2**11,
        Summary(630150, (-16, -279, 11656, 126743), 0x1616DF8EF5E0283B),
    ),
]

GENERAL = [
    Case(
        "twinprimes", Collected("Life/Miscellaneous/twinprimes.rle"), 400_009,
        Summary(1668463, (-199407, -200001, 399851, 200294), 0x14464CEB0102AF1C),
        GOLLY_FIRST,
    ),
    Case(
        "primers", Collected("Life/Miscellaneous/four-primers.rle.gz"), 50_021,
        Summary(651754, (-25647, -25471, 51515, 51042), 0x1E2E3F8F26995929),
        GOLLY_FIRST,
    ),
    Case(
        "ark", Collected("Life/Methuselahs/ark2.rle"), 300_007,
        Summary(128148, (-74932, -74825, 149373, 141045), 0x093A1E1181FE2955),
        GOLLY_FIRST,
    ),
    Case(
        "turing", Collected("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), 1_000_003,
        Summary(37322, (-247756, 0, 249470, 249349), 0x071ACFB561CAFB17),
        GOLLY_FIRST,
    ),
    Case(
        "telegraph", Collected("Life/Signal-Circuitry/high-bandwidth-telegraph.rle.gz"), 1_001,
        Summary(133042, (0, 0, 10433, 2413), 0x0869F140AE5CEAF5),
    ),
    Case(
        "catacryst", Collected("HashLife/catacryst.mc"), 100_000_007,
        Summary(5105557061, (-24999820, -24999867, 50002341, 50001451), 0x0C5F87E7BA1B1214),
        GOLLY_FIRST,
    ),
    Case(
        "cambrian", Collected("Life/Miscellaneous/Cambrian-Explosion.rle"), 100_003,
        Summary(1253083298, (-50674, -50552, 100741, 100670), 0x18E83AC2C384173A),
        GOLLY_FIRST,
    ),
    Case(
        "galaxy", Collected("HashLife/metapixel-galaxy.mc.gz"), 100_003,
        Summary(7038136, (-16384, -16383, 30720, 30720), 0x094A2455E7860EC5),
        GOLLY_FIRST,
    ),
    Case(
        "oscillators", Collected("Life/Oscillators/DRH-oscillators.rle"), 30_011,
        Summary(68881, (0, -3, 3146, 400), 0x01C20B89240EF1FA),
        GOLLY_FIRST,
    ),
]

RULES = [
    Case(
        "highlife", Soup(2048, 2048, "B36/S23"), 2**15,
        Summary(95456, (-8186, -8193, 18423, 18432), 0x13F77E7303D4694C),
        ("lifelib",),
    ),
    Case(
        "hensel", Soup(2048, 2048, "B3/S2-i34q"), 2**12,
        Summary(87122, (-1015, -1020, 4085, 4091), 0x163BF0BA4500B753),
        ("QuickLife", "lifelib", "Golly"),
    ),
]

# No peer can run the first five. The gliders' results follow from their speed; the board
# is still from generation 14; `gun-plane` is Golly's result without the wall. `gun-wall`
# comes from a cell-by-cell run with the wall 499,845 cells nearer, which repeats every 60
# generations, and the stream of gliders then lengthened to fit.
STEPS = [
    Steps("acorn", Collected("Life/Methuselahs/acorn.lif"), 20_000, 633),
    Steps("lidka", Collected("Life/Methuselahs/lidka-predecessor.rle"), 30_000, 1623),
    Steps("soup", Soup(2048, 2048), 2000, 159_262),
    Steps("turing", Collected("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), 3000, 36_506),
    Steps("breeder", Collected("Life/Breeders/breeder.lif"), 10_000, 142_528),
]

# Release 0.1 gave these results.
CHAOS = [
    Case(
        "34-life-1024", Soup(1024, 1024, "B34/S34:T1024,1024"), 4096,
        Summary(447766, (-512, -512, 1024, 1024), 0x1D46BDC1F0863E2C),
        ALONE,
    ),
    Case(
        "seeds-1024", Soup(1024, 1024, "B2/S:T1024,1024"), 4096,
        Summary(220430, (-512, -512, 1024, 1024), 0x1806107BEA893E28),
        ALONE,
    ),
    Case(
        "hensel-1024", Soup(1024, 1024, "B2-a3/S1c23-k:T1024,1024"), 4096,
        Summary(371834, (-512, -512, 1024, 1024), 0x123FF33C6EA70AB8),
        ALONE,
    ),
    Case(
        "34-life-2048", Soup(2048, 2048, "B34/S34:T2048,2048"), 4096,
        Summary(1789959, (-1024, -1024, 2048, 2048), 0x0E10CEC0775F45BF),
        ALONE,
    ),
    Case(
        "seeds-2048", Soup(2048, 2048, "B2/S:T2048,2048"), 4096,
        Summary(886422, (-1024, -1024, 2048, 2048), 0x148E39700EA98817),
        ALONE,
    ),
    Case(
        "hensel-2048", Soup(2048, 2048, "B2-a3/S1c23-k:T2048,2048"), 4096,
        Summary(1482947, (-1024, -1024, 2048, 2048), 0x1FBC991AA8A9A3AE),
        ALONE,
    ),
]

GRIDS = [
    Case(
        "glider-small-torus", Typed(GLIDER, "B3/S23:T5,7", -1, -1), 10**18,
        Summary(5, (-1, 1, 3, 3), 0x1105FBF0479CB607),
        ALONE,
    ),
    Case(
        "glider-large-torus", Typed(GLIDER, "B3/S23:T1000,999", -1, -1), 10**18,
        Summary(5, (-1, 249, 3, 3), 0x000385F7ADCBEB81),
        ALONE,
    ),
    Case(
        "board", Typed("6bo$4bob2o$4bobo$4bo$2bo$obo!", "B3/S23:P8,6", -4, -3), 10**18,
        Summary(4, (-2, 1, 2, 2), 0x1E8E0108266975A1),
        ALONE,
    ),
    Case(
        "gun-plane", WALLED_GUN, 10**6,
        Summary(166713, (0, 0, 250018, 250005), 0x18CD940116FF7173),
        ALONE,
    ),
    Case(
        "gun-wall", WALLED_GUN, 10**7,
        Summary(333363, (0, 0, 499993, 499980), 0x06ACEB787C8A5175),
        ALONE,
    ),
    Case(
        "torus-soup", Soup(1000, 999, "B3/S23:T1000,999"), 10_000,
        Summary(29372, (-500, -499, 1000, 999), 0x1B25849B831517C2),
        ("QuickLife",),
    ),
]

STATES = [
    Case(
        "wireworld", Collected("WireWorld/primes.mc"), 2_000_000,
        Summary(62037, (34, 27, 568, 903), 0x0426F12574644910),
        ("Golly",), algorithm="RuleLoader",
    ),
    Case(
        "loops", Collected("Loops/Langtons-Loops.rle"), 10**9,
        Summary(7017232092672513, (-72847665, -72847676, 145695362, 145695340), 0x1AF1657504678060),
        ("Golly",), algorithm="RuleLoader",
    ),
    Case(
        "sawfish", Collected("Generations/Sawfish.rle"), 2500,
        Summary(16065, (-1066, -864, 2324, 1838), 0x05AC7269A751F5C9),
        ("Golly",), algorithm="Generations",
    ),
    Case(
        "history", Collected("Life/Puffers/line-puffer-unstable.rle", "LifeHistory"), 5000,
        Summary(446199, (-1049, -1110, 3566, 2175), 0x111196DF2E7407D8),
        ("Golly",), algorithm="RuleLoader",
    ),
]


def _ranged(name: str, source: Source, generations: int, expected: Summary) -> Case:
    return Case(name, source, generations, expected, (LARGER_THAN_LIFE,), algorithm=LARGER_THAN_LIFE)


RANGES = [
    _ranged(
        "gun-collection", Collected("Larger-than-Life/GunCollection.rle"), 2000,
        Summary(3923, (-221, -247, 571, 596), 0x13E4D906500F5692),
    ),
    _ranged(
        "range-2", Soup(512, 512, "R2,C0,M1,S5..9,B7..9,NM:T512,512"), 1001,
        Summary(2549, (-256, -256, 510, 512), 0x00DF37A8A64CAE10),
    ),
    _ranged(
        "range-3", Soup(512, 512, "R3,C0,M1,S14..23,B14..18,NM"), 1001,
        Summary(7485, (-125, -51, 702, 667), 0x13522A2EF7765D3F),
    ),
    _ranged(
        "range-5", Soup(512, 512, "R5,C0,M1,S34..58,B34..45,NM"), 1001,
        Summary(1986, (-420, -686, 1703, 2023), 0x1ACFEB5CA048A503),
    ),
    _ranged(
        "range-7", Soup(512, 512, "R7,C0,M1,S100..200,B75..170,NM:P512,512"), 1001,
        Summary(172607, (-256, -256, 512, 512), 0x09FCFD80BC834995),
    ),
    _ranged(
        "range-10", Soup(512, 512, "R10,C0,M1,S123..212,B123..170,NM:T512,512"), 1001,
        Summary(673, (-83, -256, 129, 512), 0x0A518AA2E3FA3118),
    ),
]

COPY = Case(
    "caterpillar-copy", Large("caterpillar.mc.gz"), 0,
    Summary(11967399, (0, 0, 4195, 330721), 0x0EB373C5B82E6C9E),
    ("Golly",),
)
# fmt: on

TIGHT = [case for case in WORKLOADS if case.name in ("fermat", "metacatacryst", "gemini")]
LARGE = [case for case in WORKLOADS if isinstance(case.source, Large)]
ALL = [*WORKLOADS, *STREAMS, *GENERAL, *RULES, *CHAOS, *GRIDS, *STATES, *RANGES, COPY]
ALL += [*MORE_PERIODIC, *MORE_LARGE]

#: Large patterns for powers of two, as gol_engines times itself.
POWERS_OF_TWO = [*MORE_LARGE, *(replace(case, peers=HASHLIFE_PEERS) for case in MORE_PERIODIC[:2])]

#: The fixed lattice with the fewest misses, of those that were tried.
BEST_LATTICES = {
    "fermat": "30,15",
    "novelty": "50,25",
    "metacatacryst": "24,12",
    "hexadecimal": "64,23",
    "hex-counter": "46,23",
    "caterloopillar": "50,17",
    "centipede-long": "62,30",
    "caterpillar-long": "34,15",
}
PERIODIC = [
    (replace(case, peers=ALONE), lattice)
    for name, lattice in BEST_LATTICES.items()
    for case in ALL
    if case.name == name
]
WHOLE_SHIPS = ("centipede-long", "caterpillar-long")
