import importlib
import sys

from measure import measure

folder, library = sys.argv[1:]
measure(lambda: importlib.import_module(library).read_csv(f"{folder}/long.csv"), lambda table: [])
