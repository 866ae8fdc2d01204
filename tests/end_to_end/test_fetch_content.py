from pathlib import Path

from program import ROOT, ProgramTest

PROJECT = f"""
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES CXX)
include(FetchContent)
FetchContent_Declare(Foldwise GIT_REPOSITORY "file://{ROOT}" GIT_TAG COMMIT)
FetchContent_MakeAvailable(Foldwise)
add_executable(embed ${{foldwise_SOURCE_DIR}}/sdk/examples/embed.cpp)
target_link_libraries(embed PRIVATE Foldwise::foldwise)
foldwise_add_plugin(own SOURCES ${{foldwise_SOURCE_DIR}}/sdk/examples/smoother.cpp)
"""


class FetchContent(ProgramTest):
    def test_a_project_can_fetch_and_build_the_last_commit(self):
        commit = self.call("git", "-C", ROOT, "rev-parse", "HEAD").stdout.strip()
        Path("CMakeLists.txt").write_text(PROJECT.replace("GIT_TAG COMMIT", f"GIT_TAG {commit}"))
        # Unoptimized and for one CPU level, to keep this short.
        self.build(".", "build", "-DFOLDWISE_CPU_LEVELS=baseline", targets=["embed", "own"])
        self.assertIn("chosen: logistic", self.call("build/embed", ROOT / "docs/examples/wdbc.csv", "diagnosis").stdout)
