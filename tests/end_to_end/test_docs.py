"""The manual is complete, its links lead somewhere, and its C++ is part of a file under sdk/, which is built."""
import re

from manual import PAGES, fences
from program import ROOT, ProgramTest


class Docs(ProgramTest):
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
