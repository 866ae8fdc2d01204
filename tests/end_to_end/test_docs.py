"""The manual's commands are run, and its code is the code that is built.

A fence marked `console` is a transcript: each line after "$ " is run, in the page's order, and the lines below it must
appear in what it prints, with any digits. A fence of C++ or C must be part of a file under sdk/.
"""
import os
import re
import shutil

from program import ROOT, ProgramTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def fences(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.S | re.M)


def shape(text):
    """Figures may differ in their last digits from one processor to the next."""
    return " ".join(re.sub(r"\d+", "0", text).split())


class Docs(ProgramTest):
    def test_the_transcripts(self):
        prefix = self.install()
        environment = {**os.environ, "PATH": f"{prefix}/bin:{os.environ['PATH']}", "CMAKE_PREFIX_PATH": str(prefix)}
        commands = 0
        for page in PAGES:
            folder = self.folder / page.stem
            shutil.copytree(ROOT / "docs/examples", folder, dirs_exist_ok=True)
            shutil.copytree(ROOT / "docs/examples", folder / "docs/examples", dirs_exist_ok=True)
            for step in re.split(r"^\$ ", "".join(fences(page, "console")), flags=re.M)[1:]:
                command, *expected = step.splitlines()
                done = self.call("bash", "-c", command.replace("./dev run", "foldwise"), cwd=folder, env=environment)
                commands += 1
                for line in expected:
                    if line != "...":
                        self.assertIn(shape(line), shape(done.stdout + done.stderr), f"{page.name}: {command}")
        self.assertGreater(commands, 15)

    def test_the_code_is_from_the_sdk(self):
        files = [path for path in (ROOT / "sdk").rglob("*") if path.suffix in (".c", ".cpp")]
        sources = "".join("".join(path.read_text().split()) for path in files)
        listings = [code for page in PAGES for code in fences(page, "cpp")]
        self.assertGreater(len(listings), 1)
        for code in listings:
            self.assertTrue(re.sub(r"acme\.\w+", "@NAME@", "".join(code.split())) in sources, code)

    def test_the_links_lead_somewhere(self):
        for page in PAGES:
            for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

    def test_each_link_to_a_heading_finds_it(self):
        def anchors(page):
            headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
            return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
        links = [(page, target, anchor) for page in PAGES
                 for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", page.read_text())]
        self.assertGreater(len(links), 50)
        self.assertEqual([(page.name, target, anchor) for page, target, anchor in links
                          if anchor not in anchors(page.parent / target if target else page)], [])

    def test_the_readme_lists_every_page(self):
        readme = (ROOT / "README.md").read_text()
        self.assertEqual([page.name for page in (ROOT / "docs").glob("*.md") if f"docs/{page.name}" not in readme], [])

    def test_the_installed_manual_page_renders_with_every_command_and_option(self):
        done = self.call("groff", "-man", "-ww", "-Tascii", "-P-cbou", self.install() / "share/man/man1/foldwise.1")
        self.assertEqual(done.stderr, "")
        for command in re.findall(r"^  ([a-z]+(?: [a-z]+)?) ", self.foldwise("--help").stdout, re.M):
            self.assertIn(f"Example: foldwise {command} ", done.stdout)
            for option in re.findall(r"^  (--[a-z-]+)", self.foldwise(command + " --help").stdout, re.M):
                self.assertRegex(done.stdout, rf"(?m)^ {{7}}{option}\s")

    def test_every_option_is_in_the_manual(self):
        manual = "".join(page.read_text() for page in PAGES)
        for command in re.findall(r"^  ([a-z]+(?: [a-z]+)?) ", self.foldwise("--help").stdout, re.M):
            for option in re.findall(r"^  (--[a-z-]+)", self.foldwise(command + " --help").stdout, re.M):
                self.assertIn(option, manual)
