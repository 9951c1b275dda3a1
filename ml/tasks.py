"""The tasks, in the order in which they are run and shown."""

from ml.bugs.task import BUGS
from ml.developers.task import DEVELOPERS
from ml.uploads.task import UPLOADS

TASKS = (BUGS, DEVELOPERS, UPLOADS)
