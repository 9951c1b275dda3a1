"""Which models are compared with which."""

from collections.abc import Collection, Iterable, Sequence

from ml.default_model import DEFAULT
from ml.significance import Pair
from ml.task import Task
from warehouse.errors import UserError

# A model and its baseline. With no model, it asks for every other one against that baseline.
Request = tuple[str | None, str]


def parse_requests(compare: str | Iterable[str | Pair] | None) -> list[Request]:
    """From `a:b,c`, or a list of such texts and of pairs."""
    requests: list[Request] = []
    if isinstance(compare, str) or not isinstance(compare, Iterable):
        compare = [compare] if compare else []
    for item in compare:
        if not isinstance(item, Iterable):
            raise UserError(f"Cannot compare {item!r}. Give pairs of names, as in [('a', 'b')].")
        texts = filter(str.strip, item.split(",")) if isinstance(item, str) else None
        for given in [item] if texts is None else (text.split(":") for text in texts):
            names = [str(name).strip() for name in given]
            if len(names) not in (1, 2) or not all(names) or len(set(names)) < len(names):
                raise UserError(
                    f"Cannot compare {':'.join(names)}. Name two models, as in default:smoothing, "
                    "or one to compare all others with."
                )
            requests.append((names[0] if len(names) == 2 else None, names[-1]))
    return requests


def choose_pairs(
    task: Task, models: Sequence[str], requests: Sequence[Request], own: Collection[str] = ()
) -> list[Pair]:
    """The pairs among the `models` that ran. `own` names the user's estimators."""
    if requests:
        pairs = [(a, b) for wanted, b in requests for a in ([wanted] if wanted else models)]
    else:
        # The model in question comes first, so that its gain is the difference.
        pairs = [(name, DEFAULT) if name in own else (DEFAULT, name) for name in models]
        pairs += [*((name, task.baseline) for name in models), *task.paper_pairs]
    return [(a, b) for a, b in dict.fromkeys(pairs) if a != b and a in models and b in models]
