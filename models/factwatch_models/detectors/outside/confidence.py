"""How likely an outside fact is to be the right one for its field."""

from ...findings.evidence import Measured
from ...records import Rule
from ...support import lower_bound

_CITED = 0.5  # of the doubt is left by a citation. The audits had none, so this is a judgement
_FURTHER = 0.4  # and by each further sister: so much, since they copy from each other


def confidence(audit: Measured, rule: Rule, *, is_cited: bool, sources: int = 1) -> float:
    """What its kind's audit proves, less for a rule that few pages bear out, more for each backing."""
    doubt: float = 1 - lower_bound(audit.true, audit.judged)
    doubt *= 2 - rule.support if rule.trials else 1
    return round(1 - doubt * (_CITED if is_cited else 1) * _FURTHER ** (sources - 1), 4)
