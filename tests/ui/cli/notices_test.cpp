#include "tests/ui/support/program.h"
#include "ui/course/lecture_file.h"

#include <QCoreApplication>

namespace attnlab::test {

TEST_CASE("Every command and format reports a sentence in the wrong language", "[cli][notices]") {
    const Scratch folder;
    const auto errorsOf = [](const QStringList& command) {
        const Outcome outcome =
            runAttnlab(command + QStringList{"--model", "en-fr-transformer", "--text", "我喜欢吃洋葱。"});
        CHECK(outcome.status == 0);
        CHECK(outcome.err.count("looks Chinese") == 1);
        return outcome.err;
    };
    errorsOf({"translate"});
    errorsOf({"trace"});
    for (const QString name : {"a.png", "a.csv", "a.pptx", "a.gif"})
        errorsOf({"export", "--view", "heatmap", "-o", folder.filePath(name)});
    // The first slide has a fixed example.
    CHECK(
        errorsOf({"export", "--lesson", "attention", "-o", folder.filePath("a.pdf")}).contains("Slides 2–"));
}

TEST_CASE("translate names the line that a notice is about, and the input that it can't read",
          "[cli][notices]") {
    const Scratch folder;
    const QString lines = folder.write("in.txt", "I am a student.\nI like ☃.\n");
    const Outcome outcome = runAttnlab({"translate", "--model", "en-fr-attention", "--input", lines});
    CHECK(outcome.status == 0);
    CHECK(outcome.out.count('\n') == 2);
    CHECK(outcome.err.startsWith("attnlab: Line 2: The model doesn't know “☃”"));
    CHECK(runAttnlab({"trace", "--model", "en-fr-attention", "--text", "I like ☃."}).err.contains("“☃”"));
    const Outcome piped =
        runProgram("sh", {"-c", R"(printf 'Hi.\n\0\0\0' | "$0" translate --model en-fr-attention --input -)",
                          QCoreApplication::applicationDirPath() + "/" ATTNLAB_PROGRAM});
    CHECK(piped.status == 1);
    CHECK(piped.err.contains("Standard input"));
}

TEST_CASE("A deck names the slide whose model is missing", "[cli][notices]") {
    const Scratch folder;
    Scene absent = sceneAt("explore/heatmap");
    absent.model = "nobody/absent";
    writeLecture({.slides = {LectureSlide(sceneAt("attention/softmax")), LectureSlide(absent)}},
                 folder.filePath("a.attnlab"));
    const Outcome outcome =
        runAttnlab({"export", "--lecture", folder.filePath("a.attnlab"), "-o", folder.filePath("a.pdf")});
    CHECK(outcome.status == 1);
    CHECK(outcome.err.contains("Slide 2: nobody/absent"));
    CHECK(!QFile::exists(folder.filePath("a.pdf")));
}

} // namespace attnlab::test
