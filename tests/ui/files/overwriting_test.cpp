#include "core/formats/arrays/write.h"
#include "tests/ui/support/program.h"
#include "ui/course/lecture_file.h"
#include "ui/export/decks/deck.h"
#include "ui/window/export/save_dialog.h"
#include "ui/words/resources.h"

#include <QAbstractButton>
#include <QApplication>
#include <QMessageBox>
#include <QTimer>

namespace attnlab::test {

TEST_CASE("An output never replaces one of its inputs, by name or through a link", "[files][cli]") {
    const Scratch folder;
    const QString array = folder.write("in.npy", QByteArray::fromStdString(toNpy(Matrix::Identity(2, 2))));
    const QString tokens = folder.write("tokens.csv", "a\nb\n");
    const QString scene = folder.write("scene.json", R"({"step": "explore/heatmap"})");
    const QString lecture = folder.filePath("talk.attnlab");
    writeLecture({.slides = {LectureSlide(sceneAt("attention/softmax"))}}, lecture);
    for (const QFileInfo& file : QDir("resources/models/zh-en-attention").entryInfoList(QDir::Files))
        QFile::copy(file.filePath(), folder.filePath(file.fileName()));
    const QStringList trace{"trace", "--model", folder.path(), "--text", "好"};
    const auto refuses = [&](const QStringList& command, const QString& output, const QString& input) {
        const QByteArray before = folder.read(input);
        const Outcome outcome = runAttnlab(command + QStringList{"-o", folder.filePath(output)});
        CAPTURE(output, outcome.err);
        CHECK(outcome.status == 1);
        CHECK(outcome.err.contains("would replace " + folder.filePath(input)));
        CHECK(folder.read(input) == before);
    };
    refuses({"export", "--view", "heatmap", "--from", array}, "./in.npy", "in.npy");
    refuses({"export", "--view", "heatmap", "--from", array, "--tokens", tokens}, "tokens.csv", "tokens.csv");
    std::filesystem::create_hard_link(toPath(scene), toPath(folder.filePath("hard.svg")));
    refuses({"export", "--scene", scene}, "hard.svg", "scene.json");
    QFile::link(lecture, folder.filePath("soft.pdf"));
    refuses({"export", "--lecture", lecture}, "soft.pdf", "talk.attnlab");
    QFile::link(lecture, folder.filePath("01-attention-softmax.png"));
    refuses({"export", "--lecture", lecture}, ".", "talk.attnlab");
    refuses(trace, "config.json", "config.json");
    QFile::link(folder.filePath("model.safetensors"), folder.filePath("weights.npy"));
    refuses({"export", "--view", "heatmap", "--model", folder.path()}, "weights.npy", "model.safetensors");
    folder.write("trace.json", "an earlier trace");
    CHECK(runAttnlab(trace + QStringList{"-o", folder.filePath("trace.json")}).status == 0);
}

TEST_CASE("A link to a file that isn't there yet is written through", "[files]") {
    const Scratch folder;
    QFile::link("second", folder.filePath("first"));
    QFile::link("end", folder.filePath("second"));
    folder.write("first", "new");
    CHECK(QFileInfo(folder.filePath("first")).isSymLink());
    CHECK(folder.read("end") == "new");
    QFile::link("loop", folder.filePath("loop"));
    CHECK_THROWS_WITH(folder.write("loop", "new"), Catch::Contains("symbolic links"));
}

TEST_CASE("A deck of images removes an earlier deck's, and nothing of the user's", "[files][decks]") {
    const Scratch folder;
    QStringList told;
    const DeckOptions options{.picture = PictureOptions{.width = 160},
                              .tell = [&](const QString& message) { told << message; }};
    const LectureSlide links(sceneAt("explore/links"));
    exportDeck({.slides = {links, links, links}}, folder.path(), options);
    folder.write("04-my-copy.png", folder.read("01-explore-links.png"));
    folder.write("notes.txt", "mine");
    QImage drawnOn(folder.filePath("03-explore-links.png"));
    drawnOn.setPixelColor(5, 5, Qt::red);
    drawnOn.save(folder.filePath("03-explore-links.png"));
    told.clear();
    exportDeck({.slides = {LectureSlide(sceneAt("explore/heatmap"))}}, folder.path(), options);
    CHECK(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden) ==
          QStringList{"01-explore-heatmap.png", "03-explore-links.png", "04-my-copy.png", "notes.txt"});
    CHECK(told.join(' ').contains("(2, such as 03-explore-links.png)"));
}

TEST_CASE("A name with a dot gets its ending, and replacing that name is asked about", "[files][window]") {
    const Scratch folder;
    answerFileDialog(folder.filePath("Week 6.1"));
    CHECK(askWhereToSave(nullptr, "a", "pdf") == folder.filePath("Week 6.1.pdf"));
    answerFileDialog(folder.filePath("Week 6.1.PDF"));
    CHECK(askWhereToSave(nullptr, "a", "pdf") == folder.filePath("Week 6.1.PDF"));

    folder.write("Week 6.1.pdf", "old");
    const bool agrees = GENERATE(false, true);
    QString asked;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&] {
        if (auto* question = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
            asked = question->text();
            question->button(agrees ? QMessageBox::Yes : QMessageBox::No)->click();
            if (!agrees)
                answerFileDialog(folder.filePath("other"));
        }
    });
    poll.start(5);
    answerFileDialog(folder.filePath("Week 6.1"));
    CHECK(askWhereToSave(nullptr, "a", "pdf") == folder.filePath(agrees ? "Week 6.1.pdf" : "other.pdf"));
    CHECK(asked.contains("Week 6.1.pdf already exists"));
}

} // namespace attnlab::test
