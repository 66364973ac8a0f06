import shutil
import subprocess

VALGRIND = ["valgrind", "--quiet", "--fair-sched=yes", "--error-exitcode=1", "--leak-check=full"]


def test_the_example(readme, installed):
    (installed / "example.c").write_text(readme("c")["c"])
    output = subprocess.check_output(readme("c")["sh"], shell=True, cwd=installed, text=True)
    assert output.startswith("200 {") and '"best_move":{"point"' in output


def test_calls_leak_nothing_and_fit_the_stack_that_the_readme_asks_for(checkout, installed):
    shutil.copy(checkout / "tests/bindings/calls.c", installed)
    build = "cc -std=c99 -pedantic -Wall -Wextra -Werror calls.c -Iwuzi/include wuzi/lib/libwuzi.a -lm -o calls"
    subprocess.run(build.split(), cwd=installed, check=True)
    assert subprocess.check_output([*VALGRIND, installed / "calls"]) == b"done\n"
