"""Articles and plurals: ordinary nouns against `inflect`, and the genre's own against a model-labelled list."""

import inflect
import pytest

from rulec.runtime import lexicon, plural_of, split_amount, with_article, with_capital, with_count

ORACLE = inflect.engine()
ORDINARY = """
    abbess abbey abyss acolyte acorn actress alley ally altar amulet analysis anchor ant anvil ape apple apprentice arch
    archer army arrow ash assassin attorney aunt axe baby badger bag bandit banjo banner barge baron baroness barrel
    basket bat battery beach bear beast bee beetle beggar bell bench berry bishop blade blouse boar boat body bone bonus
    book boss bottle bough bow box boy branch bridge brush buoy bus bush butterfly cache cactus cage calf camel canary
    candle canoe canvas captain caravan carcass cargo castle cat cave chain chalice cheese chief child chimney church
    circus city class cliff cloak coach coin colony compass copy corpse countess cow crab crisis cross crow crown crutch
    cuff cup curse cutlass dagger daisy day deer deity demon diary dish ditch dog donkey door dress drum duchess duchy
    eagle earl echo eel egg elbow elephant elk embassy emerald emperor empress enemy engine envoy epoch essay eunuch
    eulogy ewe eye fairy falcon family farmer ferry finch fish fisherman flask fly foe foot forest fortress fox frog
    fuse galaxy galley gas gate gem ghost giant glass goat goddess goose graveyard gulf half halo harness harpy hatch
    heir heiress helmet herb hero heroine hex highway honour hoof horse hound hour hourglass house human hunter husband
    hutch hyena hymn idol igloo imp inch inn island ivy jackal jelly jewel journey judge key king kiss knife knight lady
    lamp lantern lash latch leaf leech lens library life lily lion loaf lord louse lynx mace man mantis map marsh mass
    match maze mercenary merchant midwife mirror monarch monastery monk monkey moose moth mouse mule mummy mystery
    necklace niche noble nurse oaf oak oar oasis oath ocean officer ogre omen onion opal orb orchard ostrich otter
    outlaw oven owl ox oyster palace patch path peach pearl person phoenix photo piano pie pirate pony porch potato
    pouch priest priestess prince princess prize proof prophecy pulley purse quarry queen quiz radio rat raven ray reef
    ring roof rose ruby safe salmon sash scarf scroll sentry sheaf sheep shelf sheriff shield ship shoe sky snake
    soliloquy spear spy squire statue stomach story swamp sword talisman tax thief tie toe tomato tomb tooth topaz torch
    torpedo tower toy tray trench trophy trout tunic turkey umbrella uncle underling unicorn uniform union unit universe
    urchin urn user usurper utensil valley vase veto village virus volcano wagon walrus waltz wasp watch whale wharf
    wife wish witch witness wizard wolf woman wretch yacht yak year yeoman youth zebra zombie zoo
"""
# Here `inflect` gives a form that is allowed but is not the usual one, or is wrong.
OURS = {"cactus": "cacti", "epoch": "epochs", "halo": "halos", "monarch": "monarchs", "thief": "thieves"}
OURS |= {"banjo": "banjos", "elk": "elk", "hoof": "hooves", "waltz": "waltzes"}
GENRE = """
    a dwarf/dwarves; an elf/elves; a half-elf/half-elves; a staff/staves; a quarterstaff/quarterstaves; a lich/liches
    a djinni/djinn; a djinn/djinn; an efreeti/efreet; a nebula/nebulae; a larva/larvae; a homunculus/homunculi
    an undead/undead; a man-at-arms/men-at-arms; a Man-At-Arms/Men-At-Arms; a man-o'-war/men-o'-war
    a potion of healing/potions of healing; a Green Dragon/Green Dragons; a shaman/shamans; a Human/Humans
    a demihuman/demihumans; a Lizardman/Lizardmen; a swordswoman/swordswomen; a werewolf/werewolves; an hour/hours
    a unicorn/unicorns; an 8-foot pole/8-foot poles; a 10 ft pole/10 ft poles; an 11th hour/11th hours
    an 18-inch rod/18-inch rods; a 180-day lease/180-day leases; an 11,000-year sleep/11,000-year sleeps; an AI/AIs
    a UFO/UFOs; an X-wing/X-wings; a Y-wing/Y-wings; an A-wing/A-wings; a U-boat/U-boats; an NPC/NPCs; an EMP/EMPs
    an FTL drive/FTL drives; a TIE fighter/TIE fighters; an MRE/MREs; a USB key/USB keys; a d6/d6s; an R2 unit/R2 units
    an AK-47/AK-47s; an ORC/ORCS; a WOLF/WOLVES; a SKELETON/SKELETONS; an UNDEAD/UNDEAD
    a Goblin (elite)/Goblins (elite); a Rope, 50 ft/Ropes, 50 ft; a Dragon, Red/Dragons, Red
    a Torch [lit]/Torches [lit]; a Sword +1/Swords +1; a +1 sword/+1 swords; a huge, hairy spider/huge, hairy spiders
    a Harpy, elder/Harpies, elder; a cursed, rusty knife/cursed, rusty knives
    a goblin riding a wolf/goblins riding a wolf; a Ring of Wishes/Rings of Wishes
    a will-o'-the-wisp/will-o'-the-wisps; a jack-in-the-box/jack-in-the-boxes; a knight-errant/knights-errant
    a Knight Templar/Knights Templar; a passer-by/passers-by; a lean-to/lean-tos; a dragon's egg/dragon's eggs
    a succubus/succubi; a magus/magi; a Cyclops/Cyclopes; a Pegasus/Pegasi; a colossus/colossi; a seraph/seraphim
    an automaton/automata; a codex/codices; a vortex/vortices; a sarcophagus/sarcophagi; a ballista/ballistae
    a fungus/fungi; a sphinx/sphinxes; a Medusa/Medusas; a hydra/hydras; a chimera/chimeras; a mech/mechs; a die/dice
    a drow/drow; a merfolk/merfolk; a Dragonborn/Dragonborn; a spacecraft/spacecraft; a samurai/samurai; an oni/oni
    a pixie/pixies; a valkyrie/valkyries; a genie/genies; a yeti/yetis; a tengu/tengus; a battleaxe/battleaxes
    a mongoose/mongooses; a specimen/specimens; a portcullis/portcullises; an octopus/octopuses; a pumpkin/pumpkins
    an honest thief/honest thieves; a one-eyed ogre/one-eyed ogres; an umber hulk/umber hulks; an Uruk/Uruks
    an unidentified ship/unidentified ships; an uninvited guest/uninvited guests; an unarmed monk/unarmed monks
    a uranium rod/uranium rods; an Ewok/Ewoks; an épée/épées; an "old" map/"old" maps; a Two of Cups/Twos of Cups
    an Ace/Aces; a gold piece/gold pieces; a water elemental/water elementals; a fish-man/fish-men
    a mind flayer/mind flayers; an orc armed with a bow/orcs armed with a bow; a Steed of Night/Steeds of Night
    a hypothesis/hypotheses; a slice/slices; an accomplice/accomplices; a Red, dire wolf/Red, dire wolves
"""
PAIRS = [pair.strip().split("/") for line in GENRE.strip().splitlines() for pair in line.split("; ")]


def test_ordinary_nouns_agree_with_inflect():
    nouns = ORDINARY.split()
    plurals = {noun: OURS.get(noun) or ORACLE.plural_noun(noun) for noun in nouns}
    assert {noun: plural_of(noun) for noun in nouns} == plurals
    assert [with_article(noun) for noun in nouns] == [ORACLE.a(noun) for noun in nouns]
    assert [plural_of(many) for many in plurals.values()] == list(plurals.values())
    del plurals["shoe"]  # Shoes are counted by the pair.
    assert [with_count(1, many) for many in plurals.values()] == [f"1 {noun}" for noun in plurals]


@pytest.mark.parametrize(("phrase", "many"), PAIRS)
def test_nouns_of_the_genre(phrase, many):
    one = phrase.partition(" ")[2]
    assert (with_article(one), plural_of(one)) == (phrase, many)
    assert (with_count(1, one), with_count(3, one)) == (f"1 {one}", f"3 {many}")
    # Doing it twice changes nothing.
    assert (with_article(phrase), plural_of(phrase), plural_of(many)) == (phrase, many, many)


@pytest.mark.parametrize(
    ("name", "article", "plural", "one", "three"),
    [
        ("Bandits", "Bandits", "Bandits", "1 Bandit", "3 Bandits"),
        ("Men-at-arms", "Men-at-arms", "Men-at-arms", "1 Man-at-arms", "3 Men-at-arms"),
        ("NPCs", "NPCs", "NPCs", "1 NPC", "3 NPCs"),
        ("pickaxes", "pickaxes", "pickaxes", "1 pickaxe", "3 pickaxes"),
        ("The Black Knight", "The Black Knight", "The Black Knights", "1 Black Knight", "3 Black Knights"),
        ("Boots of Speed", "a pair of Boots of Speed", "Boots of Speed", "1 pair of Boots of Speed", None),
        ("chain mail", "a suit of chain mail", "chain mail", "1 suit of chain mail", "3 suits of chain mail"),
        ("gold", "gold", "gold", "1 gold", "3 gold"),
        ("10 ft poles", "10 ft poles", "10 ft poles", "1 10 ft pole", "3 10 ft poles"),
        ("2 sheep", "2 sheep", "2 sheep", "1 × 2 sheep", "3 × 2 sheep"),
        ("50 ft of rope", "50 ft of rope", "50 ft of rope", "1 × 50 ft of rope", "3 × 50 ft of rope"),
        ("  owl ", "an owl", "owls", "1 owl", "3 owls"),
        ("", "", "", "1", "3"),
        ("—", "—", "—", "1 —", "3 —"),
    ],
)
def test_names_that_are_not_one_bare_thing(name, article, plural, one, three):
    assert (with_article(name), plural_of(name), with_count(1, name)) == (article, plural, one)
    assert with_count(3, name) == (three or f"3 pairs of {name}")


def test_a_capital_leaves_the_rest_alone():
    texts = ["an NPC", "“ægis”", "3 wolves", ""]
    assert list(map(with_capital, texts)) == ["An NPC", "“Ægis”", "3 wolves", ""]


def test_a_basket_reads_every_count_that_is_printed():
    nouns = {*ORDINARY.split(), *lexicon._PLURAL_WORDS, *lexicon._PLURAL_ENDINGS, "boots of speed", "chain mail"}
    for noun in nouns:
        assert split_amount(with_count(2, noun), {noun: noun}.get) == (2, noun)
