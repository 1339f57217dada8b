"""Puts the enrichers of the dnd5e and pf2e systems into the words that Foundry shows for them.

Each function returns "" for an enricher whose words cannot be known from its text alone.
"""

import re

_ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
_SKILLS = {
    "acr": "Acrobatics",
    "ani": "Animal Handling",
    "arc": "Arcana",
    "ath": "Athletics",
    "dec": "Deception",
    "his": "History",
    "ins": "Insight",
    "itm": "Intimidation",
    "inv": "Investigation",
    "med": "Medicine",
    "nat": "Nature",
    "prc": "Perception",
    "prf": "Performance",
    "per": "Persuasion",
    "rel": "Religion",
    "slt": "Sleight of Hand",
    "ste": "Stealth",
    "sur": "Survival",
}
_ABILITY_NAMES = {key.lower(): name for name in _ABILITIES for key in (name, name[:3])}
_SKILL_NAMES = _SKILLS | {name.lower().replace(" ", ""): name for name in _SKILLS.values()}
_HEALING = {"temp": "temporary hit points", "temphp": "temporary hit points"}
_FORMATS = ("short", "long", "extended")
_Settings = dict[str, str]


def command_words(command: str, config: str) -> str:
    """Return the words for `[[/command config]]`."""
    values, settings = _parsed(config)
    if command in ("damage", "heal", "healing"):
        parts = [_damage(*_parsed(part), heals=command != "damage") for part in config.split("&")]
        return " plus ".join(parts) if all(parts) else ""
    if command in ("save", "concentration", "check", "skill", "tool"):
        return _test(command, values, settings)
    if command == "attack":
        bonus = settings.get("formula") or "".join(value for value in values if not value.isalpha())
        return f"{'' if bonus[0] in '+-' else '+'}{bonus} to hit" if bonus else ""
    if command == "award":
        amounts = re.findall(r"(\S*?\d\)?) ?([a-z]{2})\b", config, re.IGNORECASE)
        words = ", ".join(f"{amount} {'XP' if unit.lower() == 'xp' else unit}" for amount, unit in amounts)
        return f"{words} each" if words and "each" in values else words
    if command == "act" and values:
        details = [_titled(settings.get(key, "")) for key in ("variant", "statistic", "stat", "skill")]
        detail = " ".join(filter(None, [_difficulty(settings.get("dc", "")), *details]))
        return _titled(values[0]) + (f" ({detail})" if detail else "")
    if command in ("item", "language"):
        name = " ".join(values) or settings.get("language", "")
        return "" if re.search(r"\.\w{16}\b", name) else name
    return ""


def reference_words(config: str) -> str:
    """Return the name of the rule in dnd5e's `&Reference[config]`."""
    values, settings = _parsed(config)
    named = [value for key, value in settings.items() if key not in ("apply", "rules")]
    name = " ".join(values or named)
    return _ABILITY_NAMES.get(name) or _SKILLS.get(name) or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)


def tag_words(tag: str, config: str, label: str) -> str:
    """Return the words for pf2e's `@Tag[config]{label}`."""
    first = config.partition("|")[0].strip()
    parts = [part.strip().partition(":") for part in config.split("|")]
    settings = {key: value.strip() if colon else "true" for key, colon, value in parts}
    kind = settings.get("type", "" if ":" in first else first)
    if tag == "Check" and kind:
        name = "flat check" if kind == "flat" else " or ".join(map(_titled, kind.split(",")))
        basic = "basic" if settings.get("basic") == "true" and not label else ""
        difficulty = "" if "DC" in label else _difficulty(settings.get("dc", ""))
        against = settings.get("against") or settings.get("defense")
        return " ".join(filter(None, [difficulty, basic, label or name, against and f"against {_titled(against)} DC"]))
    if label:
        return label
    if tag == "Template" and kind and "distance" in settings:
        width = f", {settings['width']} feet wide" if "width" in settings else ""
        return f"{settings['distance']}-foot {kind}{width}"
    if tag == "Damage":
        instances = re.split(r",(?![^\[(]*[\])])", first.strip("{}"))
        return " plus ".join(map(_typed_damage, instances))
    return ""


def _typed_damage(instance: str) -> str:
    worded = re.sub(r"\[([^\[\]]*)\]", lambda found: " " + found[1].replace(",", " "), instance.strip())
    return re.sub(r"^\(([^()]*)\)(?= [a-z]|$)", r"\1", worded)


def _parsed(config: str) -> tuple[list[str], _Settings]:
    """Split a configuration into its bare values and its `key=value` settings."""
    values, settings = [], {}
    for part in re.findall(r'(?:[^\s"]|"[^"]*")+', config):
        key, equals, value = part.partition("=")
        if equals and key.isalpha():
            settings[key] = value.strip('"')
        else:
            values.append(part.strip('"'))
    return values, settings


def _titled(slug: str) -> str:
    return slug.strip().replace("-", " ").title()


def _difficulty(dc: str) -> str:
    return f"DC {dc}" if dc else ""


def _is_long(values: list[str], settings: _Settings) -> bool:
    return bool({"long", "extended"} & {*values, settings.get("format")})


def _damage(values: list[str], settings: _Settings, heals: bool) -> str:
    words = [value for value in values if value not in (*_FORMATS, "average")]
    kinds = [word for word in words if re.fullmatch(r"[A-Za-z]{3,}([/|][A-Za-z]+)*", word)]
    formula = " ".join([settings.get("formula", ""), *(word for word in words if word not in kinds)]).strip()
    if not formula:
        return ""
    average = settings.get("average", "true" if "average" in values else "")
    if average == "true" and (dice := re.fullmatch(r"(\d*)d(\d+)([-+]\d+)?", formula.replace(" ", ""))):
        average = str(int(dice[1] or 1) * (int(dice[2]) + 1) // 2 + int(dice[3] or 0))
    kinds = re.findall(r"[A-Za-z]+", " ".join([settings.get("type", ""), *kinds]))
    kind = " or ".join(_HEALING.get(each, each) for each in kinds) or ("healing" if heals else "")
    noun = "damage" if _is_long(values, settings) and not heals else ""
    return " ".join(filter(None, [f"{average} ({formula})" if average.isdecimal() else formula, kind, noun]))


def _test(command: str, values: list[str], settings: _Settings) -> str:
    """Return the words for a saving throw or an ability, skill or tool check."""
    dc = settings.get("dc") or next((value for value in values if value.isdecimal()), "")
    given = [*(settings.get(key, "") for key in ("ability", "skill", "tool")), *values]
    keys = [key for each in given for key in re.split("[/|]", each) if key not in ("", dc, "passive", *_FORMATS)]
    abilities = " or ".join(_ABILITY_NAMES[key.lower()] for key in keys if key.lower() in _ABILITY_NAMES)
    skills = " or ".join(
        _SKILL_NAMES.get(re.sub("[ -]", "", key.lower()), _titled(key))
        for key in keys
        if key.lower() not in _ABILITY_NAMES
    )
    if command == "concentration":
        skills = "Concentration"
    name = f"{abilities} ({skills})" if abilities and skills else abilities or skills
    if not name:
        return ""
    if "passive" in values or settings.get("passive") == "true":
        return f"passive {name} score of {dc} or higher" if dc else f"passive {name}"
    noun = "saving throw" if command in ("save", "concentration") else "check"
    return " ".join(filter(None, [_difficulty(dc), name, noun if _is_long(values, settings) else ""]))
