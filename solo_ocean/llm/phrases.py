"""The English that the guards look for. Strings are regular expressions; sets are whole words."""

from solo_ocean.kernel.words import stem


def _any(phrases: str) -> str:
    return "|".join(phrase.strip() for phrase in phrases.split(","))


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SAYING = _any(
    """says, said, asks, asked, replies, replied, answers, answered, whispers, whispered, shouts, shouted, mutters,
    muttered, murmurs, adds, calls, yells, cries, agrees, suggests, exclaims, insists, responds, declares, warns"""
)
DECIDED = _words(
    """said asked replied answered whispered shouted muttered decided chose agreed nodded refused suggested shrugged
    smiled grabbed stepped walked ran turned opened reached followed"""
)
WILLED = frozenset(
    map(
        stem,
        """say ask reply answer whisper shout decide decided choose chosen agree nod refuse suggest smile grab step walk
        run open reach follow climb go head move push pull try work search look talk speak lead take exchange make""".split(),
    )
)
TOWARD = _words("at to toward towards around away back up down over and")
# What may happen to a living character without their choosing it.
BEFALLS = _words(
    """is was has does fails falls slips stumbles trips bleeds loses lies seems appears suffers gets sinks drops hangs
    lands slides tumbles chokes shivers trembles collapses crumples needs becomes ends misses succeeds survives
    remains disappears vanishes wakes ages owes dangles drifts floats reels staggers matches wears bears its his"""
)
# What may be said of a body.
REMAINS = _words("is was has does lies seems remains floats drifts sinks hangs rests stays becomes its his")
YOU_DO = _any(
    """decide, choose, agree, nod, say, reply, ask, whisper, shout, open, grab, step, walk, run, reach, climb, push,
    pull, follow, turn, enter, approach, make your way, pick up, shrug, smile"""
)

REFUSAL = (
    r"\bas an? (?:ai|language model)\b|\bi(?:'m| am) (?:just )?an? (?:ai|language model)\b"
    r"|\bi(?: can(?:not|'t|’t)| won't| am unable to|'m unable to|'m not able to) "
    r"(?:assist|comply|fulfil+|generate|(?:help|continue) with (?:that|this) request|help with that\W*$"
    r"|(?:write|create|provide|continue|produce) (?:that|this|such|the|content|a)\b.{0,30}(?:content|story|scene|request|\W*$))"
)
OUT_OF_STORY = (
    r"\b(?:one|two|three|short) sentences?\b|\b(?:first|third)[- ]person\b|\bpresent tense\b|\bbegin with:|\bthe (?:narrator|reader|protagonist)\b"
    r"|\bthe story so far\b|\bthis (?:story|scene|response|prompt)\b|\brole-?play|\[Scene \d"
)
_NUMBER = r"(?:\d+|one|two|three|four|five|six)"
DICE = (
    r"\b(?:dice|d6s?|\d+d\d+|hit points?|health points?|hp)\b"
    rf"|\b(?:a|one|the|bonus|health|extra|another|last|your|his|her|my|their|\d) die\b"
    rf"|\broll(?:s|ed|ing)? (?:an? |double |natural )+{_NUMBER}(?:e?s)?\b(?![- ](?:foot|feet|metre|meter|gallon|inch))"
    rf"|\broll(?:s|ed)? {_NUMBER}\s*(?:[.,!]|and\b)|\b(?:the|your|my|a) roll (?:is|was|of \d|succeeds|fails|comes up)"
    rf"|\b(?:los(?:e|es|t)|gain(?:s|ed)?|takes?) {_NUMBER} (?:health|damage|points?|clues?)\b|\broll for\b"
)

# Anything stated after one of these, in the same sentence, is not stated as a fact.
UNREAL = (
    r"\b(?:if|unless|whether|before|until|could|might|may|would|should|almost|nearly|not|never|no|nobody|cannot|unable"
    r"|hope|hoping|pray|praying|fear|afraid|think|thought|try(?:ing)? to (?!.*\b(?:and|but)\b)|want|wish|imagine|like|as though|without)\b|n['’][td]\b|['’]d\b"
)
DIES = (
    r"\b{name}(?:,[^,.]{{1,40}},)? (?:\w+ly )?(?:dies|died|drowns|drowned|perishes|suffocates|bleeds (?:out|to death)"
    r"|(?:is|was|lies|falls|drops|will be) (?:\w+ly |now |already )?(?:dead|killed|lifeless|slain|devoured|\w+ to death)"
    r"|will die|breathes \w+ last|stops breathing for good)\b"
    r"|\b(?:kills|killed|killing|drowns|drowning|devours|death of) {name}\b(?!['’])"
    r"|\b{name}['’]s (?:corpse|lifeless|dead body|death|last breath|heart stops)"
)
I_DIE = (
    r"\bI (?:die|drown|perish|am dead|bleed to death|breathe my last)\b|\b(?:kills me|my (?:last|final|dying) breath)\b"
)

SETTLED = (
    r"\b(?:I|we) (?:finally |\w+ly )?(?:succeed|manage to|managed to|make it|get through|break through)\b|\bit works\b"
    r"|\b(?:finally|at last,? \w+(?: \w+)?) (?:gives|opens|yields|budges|comes)\b|\bsuccessfully\b"
)
TRIUMPH = (
    r"\b(?:succeeds?|succeeded|success(?:ful(?:ly)?)?|it works|it worked|triumph\w*|victor\w+|unharmed|unscathed|unhurt"
    r"|safely|to safety|safe and sound|(?:is|are|am|remains?|stays?) (?:safe|spared|saved|intact|fine|untouched)"
    r"|(?:I|we) (?:all |finally )?(?:make it|made it|get through|got through|are through|am through)"
    r"|(?:finally|easily) (?:gives|opens|yields|manage)|(?:swings|slides|pops|bursts|clicks) open|nothing is lost|all is well"
    r"|the way (?:ahead |forward )?is (?:clear|open))\b"
)
REVERSAL = r"\b(?:but|until|only to|then|yet|before|too late|instead|crush\w*|slam\w*|smash\w*|flood\w*)\b"
DEFEAT = (
    r"\b(?:I|we|it) (?:fail|fails|failed|give up)\b|\bto no avail\b|\bin vain\b|\bno use\b|\bit (?:won't|will not|doesn't|does not|refuses to) "
    r"(?:budge|open|move|work|give)\b|\b(?:stays|remains) (?:shut|closed|locked|jammed|stuck|sealed)\b"
)
# A failure has at least one of these in it.
SETBACK = (
    r"n['’]t\b|\b(?:"
    + _any(
        """but, not, no, never, cannot, fail, too, only, until, instead, unable, wrong, nothing, slip, fall, fell, drop, miss,
    los[est], gone, stuck, stay, jam, snap, crack, break, broke, smash, slam, crush, tear, torn, rip, cut, gash, slash,
    burn, scald, blood, bleed, bruis, pain, hurt, agon, sprain, twist, scream, chok, flood, collaps, throw, thrown, knock,
    swat, drag, trap, refus, die, dead, stop, shut, crash, shatter, hit, strike, catch, bite, sink, stumbl, trip, spark,
    give out, gives out, gives way, useless, late, wound, numb, back, away, buckl, slic, gasp, ach[ei], throb"""
    )
    + ")"
)
