#include "tests/ui/support/program.h"
#include "tests/ui/support/window.h"
#include "tests/ui/walk/heap.h"
#include "tests/ui/walk/sanitizers.h"
#include "tests/ui/walk/walk.h"

#include <QCoreApplication>
#include <QThread>

#include <cstdlib>
#include <iostream>

namespace attnlab::test {
namespace {

int settingOr(const char* variable, int usual) {
    return qEnvironmentVariableIsSet(variable) ? qEnvironmentVariableIntValue(variable) : usual;
}

/// Through the shell, since Clang 14's thread sanitizer dies of the way that QProcess forks.
QString lastWordsOf(const QString& hiddenTest) {
    const Scratch folder;
    qputenv("WALK_PROGRAM", QCoreApplication::applicationFilePath().toUtf8());
    qputenv("WALK_TEST", hiddenTest.toUtf8());
    qputenv("WALK_WORDS", folder.filePath("words").toUtf8());
    CHECK(std::system(R"("$WALK_PROGRAM" "$WALK_TEST" >"$WALK_WORDS" 2>&1)") != 0);
    return folder.read("words");
}

} // namespace

TEST_CASE("a random walk meets no crash, hang, internal error, stale figure or growing memory", "[walk]") {
    WalkOptions options;
    options.seed = static_cast<unsigned>(settingOr("ATTNLAB_WALK_SEED", 1));
    options.actions = settingOr("ATTNLAB_WALK_ACTIONS", options.actions);
    if (options.actions >= 2000)
        options.mostFaults = 30;
    const bool isLong = options.actions >= 10'000;
    if (isLong) // By its middle, the font caches are nearly full.
        options.allowedGrowth = 12 << 20;
    const WalkReport report = walk(options);
    std::cout << report.summary() << report.fault;
    CHECK(report.fault.isEmpty());
    CHECK(report.slidesCompared > 0);
    if (isLong)
        CHECK(report.missedPages().join(", ") == "");
}

TEST_CASE("the walk notices an internal error", "[walk-checks]") {
    const auto mistake = [](Window& ui) {
        ui.workspace.apply([](Scene&) { throw std::out_of_range("at"); });
    };
    const QString fault = walk({.seed = 7, .actions = 12, .sabotage = mistake}).fault;
    CHECK(fault.startsWith("An internal error"));
    CHECK(fault.contains("Seed 7"));
}

TEST_CASE("the walk notices a view that stops following", "[walk-checks]") {
    const auto deafen = [](Window& ui) { ui.workspace.disconnect(ui.find("figure")); };
    CHECK(walk({.sabotage = deafen}).fault.startsWith("A stale figure"));
}

TEST_CASE("the walk notices memory that grows", "[walk-checks]") {
    if (liveHeapBytes() == 0)
        return;
    std::vector<std::unique_ptr<char[]>> hoard;
    const auto leak = [&](Window&) { hoard.emplace_back(new char[16 << 20]); };
    CHECK(walk({.actions = 12, .sabotage = leak}).fault.startsWith("Memory grows"));
    CHECK(growthOf({10, 90, 100, 140, 130, 100}) == 0);
}

TEST_CASE("the walk tells of a hang or a crash, with its seed", "[walk-checks]") {
    CHECK(lastWordsOf("[walk-into-hang]").contains("The walk hangs.\nSeed 1"));
    CHECK(lastWordsOf("[walk-into-crash]").contains("The walk crashed.\nSeed 1"));
}

TEST_CASE("the walk notices a page that it has missed", "[walk-checks]") {
    const QStringList missed = walk({.actions = 1}).missedPages();
    CHECK(missed.contains("train"));
    CHECK_FALSE(missed.contains(courseStepIds().first().section('/', 0, 0)));
}

#ifdef ATTNLAB_THREAD_SANITIZER

TEST_CASE("the thread sanitizer still sees a race in the program's own data", "[walk-checks]") {
    for (const char* test : {"[walk-into-race]", "[walk-into-race-in-list]"}) {
        const QString words = lastWordsOf(test);
        CHECK(words.contains("ThreadSanitizer: data race"));
        CHECK(words.contains("walk_test.cpp"));
    }
}

TEST_CASE("a walk into a race", "[.][walk-into-race]") {
    Scene shared;
    const auto race = [&](Window& ui) {
        ui.workspace.runInBackground([&] { return shared.answerRevealed ? "shown" : ""; });
        shared.answerRevealed = !shared.answerRevealed;
    };
    walk({.actions = 12, .sabotage = race});
}

TEST_CASE("a walk into a race in one of Qt's containers", "[.][walk-into-race-in-list]") {
    QList<int> shared{0};
    const auto race = [&](Window& ui) {
        ui.workspace.runInBackground([&] { return QString::number(shared.at(0)); });
        ++shared[0];
    };
    walk({.actions = 12, .sabotage = race});
}

#endif

TEST_CASE("a walk into a hang", "[.][walk-into-hang]") {
    walk({.patienceSeconds = 1, .sabotage = [](Window&) { QThread::sleep(600); }});
}

TEST_CASE("a walk into a crash", "[.][walk-into-crash]") {
    walk({.sabotage = [](Window&) { std::abort(); }});
}

} // namespace attnlab::test
