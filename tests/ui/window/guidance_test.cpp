#include "tests/ui/support/window.h"
#include "ui/library/languages.h"

#include <QDialog>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollBar>
#include <QTextBrowser>

namespace attnlab::test::guidance {

TEST_CASE("Another language in the same letters is warned of, and English is not", "[window]") {
    const auto isDoubted = [](const QString& text) {
        return buildSlide(sceneAt("explore/heatmap", text, "en-fr"))
            .noticeText()
            .contains("may not be English");
    };
    for (const char* text : {"Il a une voiture rouge.", "Je suis étudiant.", "Der Hund schläft im Garten.",
                             "Ich habe ein rotes Auto."})
        CHECK(isDoubted(text));
    for (const QString& text :
         exampleSentences("en-fr") + QStringList{"Attention is all you need", "Photosynthesis!",
                                                 "The quick brown fox jumps over the lazy dog."})
        CHECK_FALSE(isDoubted(text));
}

TEST_CASE("The sentence's field says when the step doesn't read it", "[window]") {
    Window ui(sceneAt("self-attention/blend"));
    const auto* sign = ui.find<QLabel>("sentenceSign");
    CHECK(QTest::qWaitFor([&] { return sign->isVisible(); }, 60'000));
    ui.typeSentence("我很好");
    CHECK((sign->isVisible() && ui.scene().text == "我很好"));
    ui.workspace.apply([](Scene& scene) { scene.setStep("attention/softmax"); });
    ui.settle();
    CHECK_FALSE(sign->isVisible());
}

TEST_CASE("The manual lists every page, follows links to their headings, and is searched", "[window]") {
    Window ui(sceneAt("attention/query"));
    ui.press(Qt::Key_F1, Qt::ShiftModifier);
    const auto* manual = ui.find<QDialog>("manual");
    auto* pages = manual->findChild<QListWidget*>();
    auto* page = manual->findChild<QTextBrowser*>();
    REQUIRE(pages->count() == QDir("docs").entryList({"*.md"}).size() + 1);
    CHECK(pages->item(1)->text().contains("ten minutes"));
    for (int row = pages->count() - 1; row >= 0; --row) {
        pages->setCurrentRow(row);
        CHECK(page->toPlainText().startsWith(pages->item(row)->text().remove('`')));
    }
    emit page->anchorClicked(QUrl("docs/lectures.md#decks"));
    CHECK(pages->currentItem()->text() == "Lessons, lectures and decks");
    CHECK(page->verticalScrollBar()->value() > page->verticalScrollBar()->maximum() / 2);

    manual->findChild<QLineEdit*>()->setText("freedesktop.ScreenSaver");
    CHECK(page->textCursor().selectedText() == "freedesktop.ScreenSaver");
    CHECK(pages->item(0)->isHidden());
}

TEST_CASE("The first start's hint opens the example, and then goes", "[window]") {
    Window ui(sceneAt("attention/query"));
    CHECK_FALSE(ui.find("welcome")->isVisible());
    ui.window.setWelcomeShown(true);
    ui.click("language");
    const InLanguage english(Language::English);
    ui.click("openExample");
    CHECK(ui.workspace.lecture().size() > 5);
    CHECK_FALSE(ui.find("welcome")->isVisible());
}

} // namespace attnlab::test::guidance
