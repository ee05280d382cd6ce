"""What can be told from the source about machines that the tests do not run on."""

import ast
import re
import sys

from tests.install.project import FOLDERS, ROOT, SETTINGS

SOURCES = {
    file.relative_to(ROOT).as_posix(): file.read_text("utf-8")
    for folder in FOLDERS.values()
    for file in (ROOT / folder).rglob("*.py")
}
POSIX_MODULES = {"curses", "fcntl", "grp", "posix", "pty", "pwd", "resource", "termios", "tty"}
POSIX_NAMES = (
    r"\b(os|signal)\.(fork|get\w+id|killpg|mkfifo|nice|sched_\w+|setsid|sysconf|uname|O_NONBLOCK"
    r"|alarm|pthread_\w+|setitimer|SIG(?:ALRM|CONT|HUP|KILL|PIPE|QUIT|STOP|USR\d|WINCH))\b"
)


def imported():
    nodes = [node for source in SOURCES.values() for node in ast.walk(ast.parse(source))]
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    names += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return {name.partition(".")[0] for name in names}


def test_the_dependencies_are_exactly_the_libraries_that_are_imported():
    project = SETTINGS["project"]
    required = [*project["dependencies"], *project["optional-dependencies"]["rl"]]
    declared = {re.match(r"[\w-]+", each)[0].replace("-", "_") for each in required}
    assert imported() - sys.stdlib_module_names - {"vandsim", "distributed"} == declared


def test_nothing_is_used_that_windows_lacks_without_asking_first():
    assert not imported() & POSIX_MODULES
    unguarded = [
        (file, module, name)
        for file, source in SOURCES.items()
        for module, name in re.findall(POSIX_NAMES, source)
        if f'hasattr({module}, "{name}")' not in source
    ]
    assert unguarded == []
