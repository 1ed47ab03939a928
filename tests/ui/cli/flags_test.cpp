#include "core/formats/arrays/write.h"
#include "tests/ui/explore/explore_support.h"
#include "tests/ui/support/program.h"
#include "ui/explore/views.h"
#include "ui/library/imports.h"
#include "ui/library/scene_files.h"

#include <QCoreApplication>
#include <QJsonDocument>

namespace attnlab::test {
namespace {

struct Exported {
    Outcome outcome;
    QByteArray bytes;
};

Exported exported(const QString& line, const QString& ending) {
    const Scratch folder;
    const QString name = "out." + ending;
    const Outcome outcome = runAttnlab(("export " + line).split(' ', Qt::SkipEmptyParts) +
                                       QStringList{"-o", folder.filePath(name)});
    return {outcome, QFile::exists(folder.filePath(name)) ? folder.read(name) : QByteArray()};
}

void checkFlagRefused(const QString& line, const QString& ending, const QString& flag) {
    const Exported result = exported(line, ending);
    CAPTURE(line, result.outcome.err);
    CHECK(result.outcome.status == 1);
    CHECK(result.outcome.err.contains(flag + " has no effect here. "));
    CHECK(result.bytes.isEmpty());
}

const QString tinyDecoder = "--model tests/fixtures/families/gpt2";

} // namespace

TEST_CASE("In every view, an option changes the file or is refused", "[cli][flags]") {
    const QMap<QString, QStringList> refusedIn{
        {"heatmap", {}},
        {"heads", {"--stage", "--layer", "--head"}},
        {"ranking", {"--stage", "--layer", "--head"}},
        {"patching", {"--stage", "--layer", "--head"}},
        {"changes", {"--stage", "--layer", "--head"}},
        {"mean", {"--stage", "--head"}},
        {"rollout", {"--stage", "--head"}},
        {"lens", {"--stage", "--kind", "--layer", "--head"}},
        {"words", {"--stage", "--kind", "--layer", "--head"}},
        {"beam", {"--stage", "--kind", "--layer", "--head", "--target"}}};
    for (const Step& view : viewsOfText()) {
        const QString base = QString("--view ") + view.name;
        // Rollout starts at the last layer.
        const QString layer = base.endsWith("rollout") ? "--layer 0" : "--layer 1";
        const Exported plain = exported(base, "svg");
        REQUIRE(plain.outcome.status == 0);
        for (const QString& option : QStringList{"--kind decoder", layer, "--head 1", "--stage scores",
                                                 "--target bonjour", "--generate 2"}) {
            const QString flag = option.section(' ', 0, 0);
            const QString line = base + ' ' + option;
            CAPTURE(line);
            if (flag == "--generate" || refusedIn.value(view.name, {"--stage"}).contains(flag)) {
                checkFlagRefused(line, "svg", flag);
            } else {
                const Exported changed = exported(line, "svg");
                CHECK(changed.outcome.status == 0);
                CHECK((changed.bytes != plain.bytes));
            }
        }
    }
}

TEST_CASE("An option that the model, the source or the format has no use for is refused", "[cli][flags]") {
    const Scratch folder;
    const QString array = folder.write("a.npy", QByteArray::fromStdString(toNpy(Matrix::Identity(2, 2))));
    Scene imported = sceneAt("explore/heatmap");
    importAttention(array)(imported);
    const QString scene = "--scene " + folder.write("s.json", QJsonDocument(toJson(imported)).toJson());
    // The last option of each line is the one at fault.
    const std::pair<QString, const char*> lines[] = {
        {"--view links --stage scores", "csv"},
        {"--view rollout --kind cross", "csv"},
        {"--view decoding --kind encoder", "png"},
        {"--view decoding --head 1", "csv"},
        {"--view decoding --model en-fr-seq2seq --layer 0", "png"},
        {"--view heatmap --model en-fr-attention --stage weights --kind encoder", "csv"},
        {"--view heatmap --stage embedding --kind cross", "csv"},
        {"--view heatmap --stage embedding --layer 1", "csv"},
        {"--view heatmap --stage activation --head 1", "csv"},
        {"--view heatmap --model tests/fixtures/families/t5 --generate 3", "csv"},
        {"--view heatmap --model tests/fixtures/families/bert --generate 3", "csv"},
        {"--view heatmap " + tinyDecoder + " --target a --generate 3", "csv"},
        {"--view beam " + tinyDecoder + " --generate 0", "csv"},
        {"--view heatmap --from " + array + " --target a", "csv"},
        {"--view heatmap --from " + array + " --generate 1", "csv"},
        {scene + " --text Hello", "png"},
        {scene + " --model en-fr-attention", "png"},
        {"--view heatmap --width 85mm", "csv"},
        {"--view heatmap --dpi 300", "npy"},
        {"--step attention/softmax --theme dark", "csv"},
        {"--view heatmap --no-title", "csv"},
        {"--view mean --head 1", "pptx"},
        {"--view links --stage scores", "gif"}};
    for (const auto& [line, ending] : lines)
        checkFlagRefused(line, ending, line.mid(line.lastIndexOf("--")).section(' ', 0, 0));
    CHECK(exported("--view heatmap --model tests/fixtures/families/bert --target a", "csv")
              .outcome.err.contains("no decoder"));
}

TEST_CASE("Options that do apply are taken without a word", "[cli][flags]") {
    const std::tuple<QString, const char*, const char*> lines[] = {
        {"--view heatmap " + tinyDecoder, "--generate 2", "csv"},
        {"--view heatmap --model en-fr-attention --stage state", "--kind decoder", "csv"},
        {"--view heatmap --stage activation", "--layer 1", "csv"},
        {"--view links --stage weights", "--head 1", "csv"},
        {"--step attention/softmax", "--text Go.", "png"},
        {"--step attention/softmax", "--dpi 72", "png"},
        {"--step attention/softmax", "--no-title", "png"},
        {"--step attention/softmax", "--no-caption", "png"},
        {"--step attention/softmax --width 320", "--no-title", "pptx"},
        {"--step attention/softmax --width 320", "--no-caption", "gif"}};
    for (const auto& [base, option, ending] : lines) {
        CAPTURE(base, option);
        const Exported changed = exported(base + ' ' + option, ending);
        CHECK(changed.outcome.status == 0);
        CHECK(!changed.outcome.err.contains("no effect"));
        CHECK((changed.bytes != exported(base, ending).bytes));
    }
}

TEST_CASE("A sentence or a dpi that changes nothing is reported, and the file is written", "[cli][flags]") {
    for (const auto& [line, flag] : {std::pair("--step attention/softmax --width 85mm --dpi 600", "--dpi"),
                                     {"--step positions/waves --text Go.", "--text"}}) {
        const Exported result = exported(line, "pdf");
        CHECK(result.outcome.err.contains(flag + QString(" has no effect")));
        CHECK(result.bytes.startsWith("%PDF"));
    }
}

TEST_CASE("What belongs to the window is refused before a subcommand", "[cli][flags]") {
    const std::pair<QString, const char*> lines[] = {
        {"README.md steps", "FILE"},
        {"--theme dark models", "--theme"},
        {"--lang zh steps --lang en", "--lang"},
        {"trace --model en-fr-attention --text a --generate -1", "0 (to|-) 2048"}};
    for (const auto& [line, cause] : lines) {
        const Outcome outcome = runAttnlab(line.split(' '));
        CAPTURE(line, outcome.err);
        CHECK(outcome.status == 2);
        CHECK(outcome.err.contains(QRegularExpression(cause)));
        CHECK(outcome.err.size() < 200);
    }
    CHECK(runAttnlab({"--lang", "zh", "models"}).out.contains("中"));
}

TEST_CASE("An empty value, or one that isn't UTF-8, is refused and nothing is written", "[cli][flags]") {
    const Scratch folder;
    const std::pair<QString, const char*> lines[] = {
        {"--lesson seq2seq -o ''", "--output is empty"},
        {"--view heatmap --model '' -o a.png", "--model is empty"},
        {"--view heatmap --layer '' -o a.png", "--layer"},
        {R"-(--view heatmap -o "$(printf 'caf\351.png')")-", "not UTF-8"},
        {R"-(--view heatmap --from "$(printf '\326\320.npy')" -o a.png)-", "not UTF-8"}};
    for (const auto& [line, cause] : lines) {
        const Outcome outcome =
            runProgram("sh", {"-c", R"(cd "$1" && "$0" export )" + line,
                              QCoreApplication::applicationDirPath() + "/" ATTNLAB_PROGRAM, folder.path()});
        CAPTURE(line, outcome.err);
        CHECK(outcome.status != 0);
        CHECK(outcome.err.contains(cause));
    }
    CHECK(QDir(folder.path()).isEmpty());
}

} // namespace attnlab::test
