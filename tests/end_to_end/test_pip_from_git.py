import shutil

from pip_user import PipTest
from program import BUILD, ROOT


class FromGit(PipTest):
    def test_pip_can_fetch_build_and_install_the_last_commit(self):
        commit = self.call("git", "-C", ROOT, "rev-parse", "HEAD").stdout.strip()
        # To keep this short, it is unoptimized and compiles no plugins. Those of the main build are copied in.
        plugins = BUILD / "lib/foldwise/plugins"
        self.pip("install", f"git+file://{ROOT}@{commit}", "--config-settings",
                 f"cmake-args=-DCMAKE_BUILD_TYPE=None -DFOLDWISE_BORROW_PLUGINS='{plugins}'")
        shutil.copytree(plugins, self.installed_package() / "native/lib/foldwise/plugins")
        self.check_the_command_on_the_path("--model logistic:lambda=1")
