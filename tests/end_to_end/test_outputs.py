"""Files that a command writes, and the advice that it gives."""
import os
import re
import resource
import shlex
import shutil
import stat
from pathlib import Path

from program import DIABETES, FAULTY, ROOT, WDBC, ProgramTest


class Files(ProgramTest):
    def test_no_input_is_overwritten(self):
        shutil.copy(ROOT / "docs/examples/wdbc.csv", "d.csv")
        shutil.copy(FAULTY, "own.so")
        Path("cost.csv").write_text(",benign,malignant\nbenign,0,1\nmalignant,5,0\n")
        before = {path: path.read_bytes() for path in Path().iterdir()}
        line = "--target diagnosis --model lda"
        self.refused(f"fit d.csv {line} --loss cost:file=cost.csv --save cost.csv", "cost.csv", "overwritten")
        self.refused(f"fit d.csv {line} --plugin own.so --save own.so", "own.so", "overwritten")
        with open("d.csv") as data:
            self.refused(f"fit - {line} --save d.csv", "d.csv", "overwritten", stdin=data)
        self.refused(f"fit - {line} --save d.csv", "d.csv", "not a model", input=Path("d.csv").read_text())
        self.refused(f"fit d.csv {line} --out . --save result.json", "--out writes result.json")
        self.assertEqual({path: path.read_bytes() for path in Path().iterdir()}, before)

    def test_a_replaced_file_keeps_its_mode(self):
        for line, model in ((f"fit {WDBC} --model knn:k=3 --save m.fwm", "m.fwm"),
                            (f"compare {WDBC} --model knn:k=3 --split kfold:k=3 --out run", "run/model.fwm")):
            self.foldwise(line)
            os.chmod(model, 0o600)
            self.foldwise(line)
            self.assertEqual(stat.S_IMODE(os.stat(model).st_mode), 0o600)

    def test_a_failed_write_replaces_no_result(self):
        # Long names of classes make the predictions by far the largest file.
        Path("d.csv").write_text("x,y\n" + "".join(f"{row % 17},{'ab'[row % 2] * 200}\n" for row in range(500)))
        line = "compare d.csv --target y --model lda --out run"
        self.foldwise(line)

        def results():
            return {path: path.read_bytes() for path in Path("run").iterdir() if "journal" not in path.name}
        kept = results()
        room = Path("run/predictions.csv").stat().st_size // 2
        self.refused(line + " --level 0.9", "predictions.csv", status=1,
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
        self.assertEqual(results(), kept)


class Advice(ProgramTest):
    def test_the_next_step_works_as_printed(self):
        done = self.foldwise(f"fit {DIABETES} --plugin {FAULTY} --model faulty --save m.fwm")
        words = shlex.split(re.search(r"foldwise (predict .*)", done.stdout + done.stderr)[1])
        words[2] = str(ROOT / "docs/examples/diabetes.csv")
        self.foldwise(shlex.join(words))

    def test_a_model_without_probabilities_gets_advice_that_helps(self):
        predict = f"predict m.fwm {WDBC.split(' --')[0]} --probabilities"
        self.foldwise(f"fit {WDBC} --model ridge --save m.fwm")
        self.refused(predict, "another model, such as logistic")
        self.foldwise(f"fit {WDBC} --model svm:C=1:gamma=0.03 --save m.fwm")
        self.refused(predict, "--metric log")
        self.foldwise(f"fit {WDBC} --model svm:C=1:gamma=0.03 --metric log --save m.fwm")
        self.foldwise(predict)
