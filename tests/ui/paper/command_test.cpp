#include "tests/ui/paper/paper_support.h"
#include "tests/ui/support/window.h"
#include "ui/course/lecture_slide.h"
#include "ui/export/command/export_command.h"
#include "ui/export/command/shell.h"
#include "ui/export/export_slide.h"
#include "ui/library/pictures.h"
#include "ui/library/scene_files.h"
#include "ui/scene/picture_file.h"

#include <QAction>
#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QRandomGenerator>
#include <QRegularExpression>

namespace attnlab::test {
namespace {

const QStringList awkwardTexts{
    "it's \"$HOME\" `id` \\ ; * ~ #!", "-o x", "[MASK]", "a\nb", "我’说 %PATH%", "a=b, c"};

/// Runs a line in a shell, in `folder`, and returns the file that it names last.
QByteArray pastedIntoShell(const Scratch& folder, const QString& line) {
    const QString name = line.section(' ', -1);
    QFile::remove(folder.filePath(name));
    const Outcome outcome = runProgram("sh", {"-c", "cd \"$0\" && PATH=\"$1:$PATH\" && " + line,
                                              folder.path(), QCoreApplication::applicationDirPath()});
    INFO(outcome.err.toStdString());
    REQUIRE(outcome.status == 0);
    return folder.read(name);
}

void checkCommandRemakes(const Slide& slide, const PageSetup& setup = {},
                         const PictureOptions& options = {.outlineText = false},
                         const QString& format = "svg") {
    const Scratch folder;
    const ExportCommand command = exportCommandFor(slide, setup, options, format);
    const QString line = shellLine(command.words, Shell::Posix);
    INFO(line.toStdString());
    CHECK(command.remarks.isEmpty());
    exportSlide(slide, folder.filePath("window." + format), options);
    // An SVG's groups name the application's font, which a window changes. Each text names its own.
    static const QRegularExpression groupFont("\nfont-family=.*");
    CHECK((QString(pastedIntoShell(folder, line)).remove(groupFont) ==
           QString(folder.read("window." + format)).remove(groupFont)));
}

/// Something that the slide lets a user do with a menu, a widget or the pointer.
Edit randomEdit(const Slide& slide, QRandomGenerator& random) {
    const auto pick = [&](const auto& list) { return list[random.bounded(static_cast<int>(list.size()))]; };
    std::vector<std::vector<Edit>> groups(6);
    for (const MenuItem& item : slide.displayMenu)
        groups[0].push_back(item.choose);
    for (const MenuItem& item : slide.whatIfMenu)
        groups[1].push_back(item.choose);
    for (const MenuSpot& spot : slide.figure.menus)
        for (const MenuItem& item : spot.items(spot.area.center()))
            groups[2].push_back(item.choose);
    for (const Figure* figure : {&slide.figure, &slide.navigator})
        for (const Hotspot& hotspot : figure->hotspots)
            groups[3].push_back(hotspot.click);
    for (const CellGrid& grid : slide.figure.grids)
        if (!grid.area.isEmpty())
            groups[4].push_back(
                [pin = grid.pinAt(grid.area.topLeft() + QPointF(random.bounded(grid.area.width()),
                                                                random.bounded(grid.area.height())))](
                    Scene& scene) { scene.pin = pin; });
    for (const Control& control : slide.controls) {
        using Type = Control::Type;
        const int notches = std::min(12, qRound((control.high - control.low) / control.step));
        groups[5].push_back(
            control.type == Type::Button   ? control.press
            : control.type == Type::Toggle ? control.set(!control.value.toBool())
            : control.type == Type::Field  ? control.set(pick(awkwardTexts))
            : control.type == Type::Choice
                ? control.set(random.bounded(std::max(1, static_cast<int>(control.choices.size()))))
                : control.set(control.low + control.step * random.bounded(notches + 1)));
    }
    for (std::vector<Edit>& group : groups)
        std::erase(group, nullptr);
    std::erase_if(groups, [](const std::vector<Edit>& group) { return group.empty(); });
    return groups.empty() ? [](Scene&) {} : pick(pick(groups));
}

/// Leaves out an edit after which there is nothing to export.
Scene afterRandomEdits(Scene scene, int count, QRandomGenerator& random) {
    for (int done = 0; done < count; ++done) {
        const Scene next = edited(scene, randomEdit(onScreen(scene), random));
        try {
            buildSlide(next);
            scene = next;
        } catch (const Error&) {
            continue;
        }
    }
    return scene;
}

Outcome exportedWith(const QString& line, const QString& ending) {
    const Scratch folder;
    return runAttnlab(("export " + line).split(' ') + QStringList{"-o", folder.filePath("out." + ending)});
}

} // namespace

TEST_CASE("The shell reads a quoted line as the words that it was made of", "[paper][command]") {
    const QStringList words = awkwardTexts + QStringList{"", "=ls", "{a,b}", "plain\n"};
    CHECK(runProgram("sh", {"-c", shellLine(QStringList{"printf", "<%s>"} + words, Shell::Posix)})
              .out.toStdString() == ('<' + words.join("><") + '>').toStdString());
    CHECK(shellLine({"attnlab", "--heads", "1.10", "it's ‘$x’", "a,b", "", "--text=-a.b"}, Shell::PowerShell)
              .toStdString() == "attnlab --heads '1.10' 'it''s ‘‘$x’’' 'a,b' '' '--text=-a.b'");
}

TEST_CASE("After any edits, in any view, the copied command makes the same figure", "[paper][command]") {
    const int seed = GENERATE(range(0, std::max(4, qEnvironmentVariableIntValue("ATTNLAB_COMMAND_SEEDS"))));
    CAPTURE(seed);
    QRandomGenerator random(seed);
    const InLanguage scope(seed % 2 == 1 ? Language::Chinese : Language::English);
    const Scratch folder;
    Scene scene = seed % 4 == 3 ? importOver(folder, "heatmap", {"[CLS]", "a", "##b", "c", "[SEP]"})
                                : viewAt("heatmap");
    if (seed % 4 == 1 || seed % 4 == 2) {
        scene.model = QDir::current().filePath(seed % 4 == 1 ? "tests/fixtures/families/gpt2"
                                                             : "tests/fixtures/families/bert-classifier");
        scene.text = awkwardTexts[1 + random.bounded(3)] + " cats";
    }
    // One scene goes through all the views, and gathers what was set in each.
    for (const Step& view : exploreViews().steps) {
        Scene next = scene;
        next.setStep(exploreViews().idOf(view));
        try {
            buildSlide(next);
        } catch (const Error&) {
            continue; // It needs another kind of model.
        }
        scene = afterRandomEdits(next, 3, random);
        const PictureOptions options{random.bounded(2) == 0 ? 85.0 : 175.0, PictureOptions::Unit::Millimetres,
                                     0, random.bounded(2) == 0, false};
        const PageSetup setup{.theme = random.bounded(4) == 0 ? &darkTheme() : &lightTheme(),
                              .size = layoutSizeFor(options),
                              .title = random.bounded(4) > 0,
                              .caption = random.bounded(4) > 0,
                              .footer = random.bounded(4) > 0,
                              .notices = random.bounded(4) > 0,
                              .inspector = random.bounded(4) > 0};
        const Slide slide = buildSlide(scene, setup);
        checkCommandRemakes(slide, setup, options, slide.numbers && random.bounded(4) == 0 ? "csv" : "svg");
    }
}

TEST_CASE("A lesson's step and the Sandbox are copied with their controls", "[paper][command]") {
    const int seed =
        GENERATE(range(0, std::max(4, qEnvironmentVariableIntValue("ATTNLAB_COMMAND_SEEDS")) * 2));
    CAPTURE(seed);
    QRandomGenerator random(seed);
    const QStringList steps = courseStepIds();
    Scene scene =
        sceneAt(seed == 0 ? "sandbox/attention" : steps[random.bounded(static_cast<int>(steps.size()))]);
    scene.answerRevealed = true;
    checkCommandRemakes(buildSlide(afterRandomEdits(scene, 2, random)));
}

TEST_CASE("The window copies a line that names only what the figure shows", "[paper][command][window]") {
    Scene scene = viewAt("panels", {{"heads", "1.3,0.2"},
                                    {"kind", "encoder"},
                                    {"layer", 1},
                                    {"threshold", 0.2},
                                    {"scale", "log"},
                                    {"hideSpecial", false},
                                    {"sentence.hidden.0", QJsonArray{1, 2}}});
    scene.whatIf.mutedHeads = {{Kind::Encoder, 0, 1}};
    scene.pin = Pin{0, {{Kind::Encoder, Stage::Weights, 1, 3}, 3, 0}};
    const Window window(scene);
    QGuiApplication::clipboard()->clear();
    window.find<QAction>("copy command")->trigger();
    REQUIRE(QTest::qWaitFor([&] { return window.message().contains("on the clipboard"); }, 60'000));
    const QString line = QGuiApplication::clipboard()->text();
    CHECK(line.toStdString() ==
          "attnlab export --view panels --model zh-en-transformer --text '我喜欢吃洋葱。' --kind encoder "
          "--heads 1.3,0.2 --scale log --hide 1,2 --mute encoder:0.1 --pin 3,0 --lang en -o figure.png");
    const Scratch folder;
    CHECK((pastedIntoShell(folder, line) == toPng(window.workspace.slideMaker()({}, {}).figure)));
}

TEST_CASE("A command names the files that it needs, or says that it lacks them", "[paper][command]") {
    const QString path = QDir::current().filePath("tests/fixtures/pictures/colour.png");
    Scene scene = viewAt("picture");
    scene.model = QDir::current().filePath("tests/fixtures/pictures/vit");
    checkCommandRemakes(buildSlide(edited(scene, showPicture(readPicture(path), path))));
    CHECK(exportCommandFor(buildSlide(edited(scene, showPicture(readPicture(path))))).remarks ==
          QStringList{"It needs the file “picture.png” in the folder where it runs."});

    const Scratch folder;
    const Scene imported = importOver(folder, "links", {"a", "b"});
    checkCommandRemakes(buildSlide(edited(imported, importTokens(folder.write("words.txt", "x\ny\n")))));
    CHECK(exportCommandFor(buildSlide(sceneFromJson(toJson(imported))))
              .remarks.join(' ')
              .contains("“it's here.npz”"));

    Lecture lecture{.slides = {LectureSlide(viewAt("links"))}};
    lecture.slides[0].setTitle("-- where it's looking");
    checkCommandRemakes(buildSlideAt({viewAt("links"), 0}, lecture));
}

TEST_CASE("A display option that a figure would ignore is refused", "[paper][cli]") {
    // The last option of each line is the one at fault.
    const auto [line, ending] = GENERATE(table<QString, QString>({
        {"--view stages --merge-words", "png"},
        {"--view heatmap --stage scores --scale log", "png"},
        {"--view heatmap --kind encoder --hide-queries 0", "png"},
        {"--view heatmap --hide 1 --pin 0,1", "png"},
        {"--view heatmap --heads 0.1", "png"},
        {"--view heatmap --other Go", "png"},
        {"--view heatmap --colours viridis", "csv"},
        {"--view heatmap --pin 0,0", "csv"},
        {"--view heatmap --no-footer", "pptx"},
        {"--view heatmap --editable-text", "png"},
        {"--view links --range 0.5", "png"},
        {"--view heads --pin 0,0", "png"},
        {"--view heads --hide-special", "csv"},
        {"--view beam --crop 0-1", "png"},
        {"--view panels --heads 0.1 --layer 1", "png"},
        {"--view changes --other-head 0.1", "png"},
        {"--step attention/softmax --scale log", "png"},
    }));
    const Outcome outcome = exportedWith(line, ending);
    CAPTURE(line, outcome.err);
    CHECK(outcome.status == 1);
    CHECK(
        outcome.err.contains(line.mid(line.lastIndexOf("--")).section(' ', 0, 0) + " has no effect here. "));
}

TEST_CASE("A bad value of a display option is an error that names the cause", "[paper][cli]") {
    const auto [line, cause] = GENERATE(table<QString, QString>({
        {"--view heatmap --hide 99", "the token 99, but the tokens are 0 to"},
        {"--view heatmap --hide 1,x", "“x” is none"},
        {"--view heatmap --crop 3-1", "“3-1” is none"},
        {"--view heatmap --crop 1-1 --hide 1", "hide every token"},
        {"--view heatmap --range 0", "not “0”"},
        {"--view heatmap --pin 1", "a row and a column"},
        {"--view heatmap --pin 0,99", "the column 99"},
        {"--view heatmap --mute 9.0", "layer 9"},
        {"--view heatmap --set nothing=1", "nothing"},
        {"--view heatmap --set threshold=high", "must be a number"},
        {"--view heatmap --with {\"text\":\"a\"}", "any of these fields"},
        {"--view panels --heads 1", "“1” is not a head"},
        {"--view panels --heads 0.1,0.1", "twice"},
        {"--view panels --heads 0.9", "head 9"},
        {"--view compare --other-head 0.9", "head 9"},
        {"--view changes --other-model en-fr-attention", "the same layers and heads"},
    }));
    const Outcome outcome = exportedWith(line, "png");
    CAPTURE(line, outcome.err);
    CHECK(outcome.status == 1);
    CHECK(outcome.err.contains(cause));
}

} // namespace attnlab::test
