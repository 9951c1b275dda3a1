"""The tasks, in the order in which they are run and shown. `--task` names them in evaluate.py."""

from ml.bugs.task import Bugs
from ml.developers.task import Developers
from ml.risks.neglect import Neglect
from ml.risks.orphans import Orphans
from ml.task import Task
from ml.uploads import Uploads

BUGS, DEVELOPERS, UPLOADS = Bugs(), Developers(), Uploads()
TASKS: tuple[Task, ...] = (BUGS, DEVELOPERS, UPLOADS, Neglect(), Orphans())
