from ingest.cli import sources_app
from warehouse.commands import run_app

run_app(sources_app())
