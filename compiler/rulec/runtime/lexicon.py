"""The English words that no rule of spelling covers. Each list is plain text, so that any target can copy it."""

import re


def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _word_pairs(pairs: str) -> dict[str, str]:
    """Read pairs such as `ox:oxen`."""
    return dict(re.findall(r"(\S+):(\S+)", pairs))


# These change at the end of a longer word too, as in `werewolf` and `swordsman`.
_PLURAL_ENDINGS = _word_pairs(
    """calf:calves child:children dwarf:dwarves elf:elves foot:feet goose:geese half:halves hoof:hooves knife:knives
    leaf:leaves loaf:loaves louse:lice man:men mouse:mice person:people scarf:scarves sheaf:sheaves staff:staves
    thief:thieves tooth:teeth wharf:wharves wife:wives wolf:wolves"""
)
# These are whole words. Some are here because they only look as if they had one of the endings above.
_PLURAL_WORDS = _word_pairs(
    """alga:algae alumna:alumnae alumnus:alumni amoeba:amoebae amphora:amphorae antenna:antennae apex:apices
    appendix:appendices automaton:automata axis:axes bacillus:bacilli bacterium:bacteria ballista:ballistae
    cactus:cacti cherub:cherubim codex:codices colossus:colossi cortex:cortices criterion:criteria cyclops:cyclopes
    datum:data denarius:denarii die:dice djinni:djinn efreeti:efreet erinys:erinyes focus:foci fungus:fungi
    ganglion:ganglia genus:genera gladius:gladii helix:helices homunculus:homunculi hypha:hyphae incubus:incubi
    index:indices jinni:jinn lacuna:lacunae larva:larvae life:lives locus:loci magus:magi matrix:matrices
    millennium:millennia nebula:nebulae nova:novae nucleus:nuclei oculus:oculi ovum:ova ox:oxen papyrus:papyri
    pegasus:pegasi penny:pennies phenomenon:phenomena pupa:pupae quantum:quanta radius:radii sarcophagus:sarcophagi
    seraph:seraphim simulacrum:simulacra spectrum:spectra stimulus:stimuli stratum:strata succubus:succubi
    supernova:supernovae tumulus:tumuli vertebra:vertebrae vertex:vertices vortex:vortices archmagus:archmagi
    basis:bases crisis:crises nemesis:nemeses oasis:oases thesis:theses
    buffalo:buffaloes cargo:cargoes desperado:desperadoes dingo:dingoes domino:dominoes echo:echoes
    embargo:embargoes grotto:grottoes hero:heroes antihero:antiheroes superhero:superheroes mango:mangoes
    mosquito:mosquitoes potato:potatoes tomato:tomatoes tornado:tornadoes torpedo:torpedoes veto:vetoes
    volcano:volcanoes fez:fezzes quiz:quizzes topaz:topazes
    ataman:atamans brahman:brahmans caiman:caimans cayman:caymans doberman:dobermans german:germans hetman:hetmans
    ottoman:ottomans roman:romans norman:normans shaman:shamans talisman:talismans bigfoot:bigfoots blouse:blouses
    mongoose:mongooses sabertooth:sabertooths sabretooth:sabretooths distaff:distaffs flagstaff:flagstaffs
    epoch:epochs eunuch:eunuchs loch:lochs stomach:stomachs mech:mechs tech:techs czech:czechs triptych:triptychs
    monarch:monarchs matriarch:matriarchs patriarch:patriarchs oligarch:oligarchs hierarch:hierarchs
    exarch:exarchs tetrarch:tetrarchs autarch:autarchs battlemech:battlemechs astromech:astromechs
    abdomen:abdomens omen:omens regimen:regimens specimen:specimens stamen:stamens dolmen:dolmens lumen:lumens
    alias:aliases atlas:atlases bias:biases canvas:canvases gas:gases lens:lenses pancreas:pancreases
    rhinoceros:rhinoceroses thermos:thermoses cosmos:cosmoses ouroboros:ouroboroses
    aegis:aegises chrysalis:chrysalises dais:daises ibis:ibises iris:irises mantis:mantises pelvis:pelvises
    metropolis:metropolises necropolis:necropolises portcullis:portcullises trellis:trellises kris:krises
    emu:emus gnu:gnus guru:gurus menu:menus bayou:bayous tengu:tengus bureau:bureaus plateau:plateaus
    alibi:alibis khaki:khakis kiwi:kiwis kukri:kukris rabbi:rabbis safari:safaris ski:skis taxi:taxis yeti:yetis
    brownie:brownies bookie:bookies cookie:cookies collie:collies coterie:coteries eyrie:eyries aerie:aeries
    faerie:faeries genie:genies kelpie:kelpies magpie:magpies menagerie:menageries movie:movies nixie:nixies
    pixie:pixies prairie:prairies rookie:rookies selkie:selkies sortie:sorties valkyrie:valkyries zombie:zombies
    cache:caches niche:niches avalanche:avalanches moustache:moustaches headache:headaches crevasse:crevasses
    posse:posses bus:buses bonus:bonuses circus:circuses lotus:lotuses octopus:octopuses virus:viruses
    walrus:walruses nexus:nexuses platypus:platypuses hippopotamus:hippopotamuses
    tax:taxes waltz:waltzes haruspex:haruspices
    accomplice:accomplices chalice:chalices slice:slices malice:malices police:police splice:splices"""
)
# These are the same for one and for many.
_UNCHANGING_WORDS = _word_set(
    """aurochs barracks bison carp chassis cod corps crossroads djinn drow duergar efreet elk fae fey gallows grouse
    headquarters jinn kami kin kitsune mecha moose offspring oni ronin salmon samurai series sidhe species squid
    swine trout undead dead yokai bellows biceps means molasses dragonkin wolfkin elfkin beastkin giantkin
    sahuagin nazgul cp sp ep gp pp xp hp ft lb oz kg km"""
)
_UNCHANGING_ENDINGS = _word_set("born craft deer fish folk forged sheep spawn")
# These take no article, and no plural.
_UNCOUNTED_WORDS = _word_set(
    """ammo ammunition armor armour baggage blood bread cash cattle cavalry chainmail chaos clothes clothing darkness
    debris dust electrum equipment firewood flour food furniture gear gold gunpowder incense infantry jewellery
    jewelry livestock loot luggage mail mithral mithril money mud news nobody none nothing platemail platinum rice
    rubble silver somebody someone something vermin water weather wreckage"""
)
# These are counted by the pair, and those after them by the suit.
_PAIRED_WORDS = _word_set(
    """binoculars boots bracers breeches gauntlets gloves goggles greaves handcuffs leggings manacles pants pliers
    sandals scissors shackles shears shoes slippers spectacles tongs trousers"""
)
_SUITED_WORDS = _word_set("armor armour chainmail mail platemail")
# A name that starts with one of these needs no article.
_DETERMINERS = _word_set("a an another any each every her his its my no our several some the their your")
_NUMBER_WORDS = _word_set("two three four five six seven eight nine ten eleven twelve twenty")
# The noun comes before one of these, as in `potion of healing` and `knight errant`.
_AFTER_NOUNS = _word_set(
    "against at by called for from in into named near of on that to under upon which who with without"
)
_TRAILING_ADJECTIVES = _word_set("apparent arcane elect errant incarnate martial militant royal templar")
# A comma after one of these does not end the name, as in `huge, hairy spider`.
_ADJECTIVES = _word_set(
    """ancient angry big black bloody blue bright broken brown cold dark deep dirty dry dusty empty fat fierce filthy
    fine gaunt gray great green grey grim hairy heavy hot huge hungry large lean little lone long massive mighty
    narrow old ornate pale red rotten rusty sharp short shiny silent slimy small strange tall thick thin tiny ugly
    vast weary wet white wide wild yellow young"""
)
# These are read letter by letter, although they could be read as words.
_INITIALISMS = _word_set("AI APC ATV EMP EVA FAQ HE ICBM ID IED IFV LED LOS SOS SUV UAV UFO")
_SHORT_WORDS = _word_set("AX OX UP URN")
# A word takes `an` if it starts with a vowel, unless the longest of these that it starts with says otherwise.
_ARTICLES_BY_START = _word_pairs(
    """eu:a ewe:a once:a oneness:a ouija:a heir:an honest:an honor:an honour:an hour:an houri:a ytt:an ygg:an
    ubi:a ufo:a uka:a uke:a uku:a ulu:a unanim:a uni:a unid:an unidi:a unig:an unil:a unill:an unim:an unin:an
    unir:an ura:a ure:a uri:a uro:a usa:a use:a usi:a usu:a ute:a uti:a uto:a uvu:a"""
)
