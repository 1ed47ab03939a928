#include "core/formats/arrays/zip.h"
#include "tests/ui/travel/luggage.h"
#include "ui/course/travel_marks.h"
#include "ui/export/decks/deck.h"
#include "ui/figures/faults.h"
#include "ui/library/checkpoint_fit.h"
#include "ui/library/models.h"
#include "ui/scene/sources.h"

#include <QJsonArray>
#include <QPainter>
#include <QSvgRenderer>

namespace attnlab::test::travelling {
namespace {

using Catch::Contains;

QImage throughSvg(const Figure& figure) {
    QImage image(640, 360, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    QSvgRenderer(toSvg(figure, {}, {.outlineText = false})).render(&painter);
    painter.end();
    return image;
}

/// The share of pixels that an eye could tell apart.
double shareOfDifferentPixels(const Figure& a, const Figure& b) {
    // In a bitmap, a live chart is moved to the nearest whole pixel.
    const bool charted = std::ranges::any_of(
        b.marks, [](const Mark& mark) { return std::holds_alternative<PlotMark>(mark.shape); });
    const QImage one = charted ? throughSvg(a) : toImage(a, {.width = 640});
    const QImage other = charted ? throughSvg(b) : toImage(b, {.width = 640});
    REQUIRE(one.size() == other.size());
    int different = 0;
    for (int y = 0; y < one.height(); ++y)
        for (int x = 0; x < one.width(); ++x)
            different += std::abs(qGray(one.pixel(x, y)) - qGray(other.pixel(x, y))) > 40 ? 1 : 0;
    return 1.0 * different / (one.width() * one.height());
}

std::string sortedTexts(const Figure& figure) {
    QStringList texts = textsOf(figure);
    texts.sort();
    return texts.join('\n').toStdString();
}

/// All that Next shows of a lecture, and then all that Back does.
std::vector<Slide> thereAndBack(const Lecture& lecture, const PageSetup& setup = {}) {
    std::vector<Slide> slides{buildSlideAt(placeOfSlide(lecture, 0, {}), lecture, setup)};
    int position = 0;
    for (const int direction : {1, -1}) {
        while (const std::optional<SlidePlace> next =
                   nextPlace(slides.back(), lecture, position, direction)) {
            slides.push_back(buildSlideAt(*next, lecture, setup));
            position = *next->position;
            REQUIRE(slides.size() < 500);
        }
    }
    return slides;
}

Lecture withFigureChanged(Lecture lecture, const std::function<void(QJsonObject&)>& change) {
    QJsonObject figure = travel::savedFigureOf(lecture.slides[0]);
    change(figure);
    lecture.slides[0] = travel::withSavedFigure(lecture.slides[0], figure);
    return lecture;
}

QString zipped(const std::string& json) {
    return QByteArray::fromStdString(zipArchive({{"figure.json", json}})).toBase64();
}

} // namespace

TEST_CASE("Without its checkpoint, Next and Back show what they showed with it", "[travel]") {
    const Home home;
    Lecture lecture;
    for (const QString& step :
         courseStepIds() + QStringList{"explore/heatmap", "explore/links", "explore/heads"}) {
        if (step == "self-attention/context") // The checkpoint has no token for its word.
            continue;
        Scene scene = home.scene(step);
        scene.controls[enteredByNext] = true;
        if (const CheckpointUse use = checkpointUse(step);
            use != CheckpointUse::None && misfitOf(openModel(scene.model)->info(), use).isEmpty())
            lecture.slides << LectureSlide(scene);
    }
    const PageSetup setup{.theme = GENERATE(false, true) ? &darkTheme() : &lightTheme()};
    const std::vector<Slide> live = thereAndBack(lecture, setup);
    REQUIRE(std::ssize(live) > 2 * lecture.size());
    const std::vector<Slide> saved = thereAndBack(home.carry(lecture), setup);
    REQUIRE(saved.size() == live.size());
    for (std::size_t i = 0; i < live.size(); ++i) {
        CAPTURE(i, live[i].scene.step);
        CHECK(saved[i].scene == live[i].scene);
        CHECK(saved[i].notes == live[i].notes);
        CHECK(sortedTexts(saved[i].figure) == sortedTexts(live[i].figure));
        if (2 * i < live.size())
            CHECK(shareOfDifferentPixels(saved[i].figure, live[i].figure) < 0.0005);
    }
}

TEST_CASE("Every step's figure comes back from its saved form, charts included", "[travel]") {
    for (const QString& step : courseStepIds()) {
        CAPTURE(step);
        const Figure live = buildSlide(sceneAt(step)).figure;
        CHECK(shareOfDifferentPixels(travel::unpacked(travel::packed(live), lightTheme()), live) < 0.003);
    }
}

TEST_CASE("A saved figure takes the lecturer's later words, and can go without any", "[travel]") {
    const Home home;
    const QString step = GENERATE("explore/heatmap", "explore/stages", "multi-head/patterns");
    const Lecture atHome{.slides = {LectureSlide(home.scene(step))}};
    const Slide live = buildSlide(home.scene(step));
    Lecture lecture = home.carry(atHome);
    const SlidePlace place = placeOfSlide(lecture, 0, {});

    const Slide bare = buildSlideAt(place, lecture, {.title = false, .caption = false});
    const QString left = textsOf(bare.figure).join(' ');
    CHECK((left.contains("tuned") && !left.contains(live.title) && !left.contains("Lesson")));
    CHECK((live.caption.isEmpty() || !left.contains(live.caption.left(30))));
    CHECK(bare.figure.frame.height() < live.figure.frame.height() - 40);
    CHECK(layoutFaults(bare.figure).join('\n') == "");

    QJsonObject words = lecture.slides[0].json().toObject();
    words["title"] = "Who <b>looks</b> back?";
    words["caption"] = QString("My own caption, which goes on for a while. ").repeated(6) + "End";
    words["notes"] = "Ask the room.";
    lecture.slides[0] = LectureSlide(QJsonValue(words));
    const Slide own = buildSlideAt(place, lecture);
    const QString shown = textsOf(own.figure).join(' ');
    CHECK((shown.contains("Who <b>looks</b> back?") && shown.contains(words["caption"].toString())));
    CHECK(shown.contains(live.title) == step.startsWith("explore")); // Which names the layer and head.
    CHECK(own.notes.startsWith("Ask the room."));
    CHECK(layoutFaults(own.figure).join('\n') == "");

    words["hideCaption"] = true;
    lecture.slides[0] = LectureSlide(QJsonValue(words));
    const Slide hidden = buildSlideAt(place, lecture);
    CHECK((hidden.caption.isEmpty() && !textsOf(hidden.figure).join(' ').contains("My own")));
}

TEST_CASE("A lecture is exported in every format without its checkpoint, and says so", "[travel][cli]") {
    const Home home;
    home.carry(
        {.slides = {LectureSlide(sceneAt("attention/query")), LectureSlide(home.scene("explore/heatmap")),
                    LectureSlide(home.scene("explore/links"))}});
    for (const char* name : {"a.pdf", "a.pptx", "a.gif", "a.html", "images"}) {
        QStringList command{
            "export", "--lecture", home.path, "--lang", "en", "-o", home.folder.filePath(name)};
        if (!command.last().endsWith(".html"))
            command << "--width=320px";
        const Outcome outcome = runAttnlab(command);
        CHECK(outcome.status == 0);
        CHECK_THAT(outcome.err.toStdString(), Contains("Slides 2–3: This computer lacks tuned"));
    }
    const QString text = runProgram("pdftotext", {"-f", "2", home.folder.filePath("a.pdf"), "-"}).out;
    CHECK((text.contains("layer 0, head 0") && text.contains("Trained model: tuned")));
}

TEST_CASE("Saved figures name no folder, and outlast a save where the model is missing", "[travel]") {
    const Home home;
    Scene compared = sceneAt("explore/compare", "the cat sat", "en-fr");
    compared.controls = {{"counterpart", 2}, {"otherModel", home.model}, {"kind", "decoder"}};
    Lecture lecture =
        home.carry({.slides = {LectureSlide(home.scene("explore/heatmap")), LectureSlide(compared),
                               LectureSlide(home.scene("attention/query"))}});
    CHECK_FALSE(home.folder.read("talk.attnlab").contains(home.folder.path().toUtf8()));
    CHECK(home.folder.read("talk.attnlab").count("savedFigure") == 2);
    CHECK_THAT(lectureWarning(lecture).toStdString(),
               Catch::StartsWith("This computer lacks tuned. Slides 1–2"));

    lecture.slides.move(0, 2);
    const Scratch hall;
    writeLecture(travel::withFigures(lecture, travel::drawFigures(lecture)), hall.filePath("copy.attnlab"));
    lecture = readLecture(hall.filePath("copy.attnlab"));
    for (const int position : {0, 2}) {
        const QString words =
            textsOf(buildSlideAt(placeOfSlide(lecture, position, {}), lecture).figure).join(' ');
        CHECK((words.contains("tuned") && !words.contains("private")));
    }
}

TEST_CASE("A saved figure is never shown for another scene, or of other weights", "[travel]") {
    const Home home;
    Lecture lecture{.slides = {LectureSlide(home.scene("explore/heatmap"))}};
    const travel::SavedFigures first = travel::drawFigures(lecture);
    std::filesystem::remove_all(toPath(home.model));
    std::filesystem::copy("tests/fixtures/families/llama", toPath(home.model));
    CHECK(travel::drawFigures(lecture) != first);

    lecture = home.carry(lecture);
    for (const auto& [from, to] :
         {std::pair("the cat sat", "the dog sat"), {"./private/tuned", "./other/tuned"}}) {
        const QByteArray edited = home.folder.read("talk.attnlab").replace(from, to);
        const Lecture byHand = readLecture(home.folder.write("edited.attnlab", edited));
        CHECK_THROWS_WITH(buildSlideAt(placeOfSlide(byHand, 0, {}), byHand), Contains("no model named"));
        CHECK(travel::withFigures(byHand, {}).slides[0].json()["savedFigure"].isUndefined());
    }
}

TEST_CASE("A damaged saved figure is an error that says so", "[travel]") {
    const Home home;
    const Lecture lecture = home.carry({.slides = {LectureSlide(home.scene("explore/heatmap"))}});
    const auto withMarks = [&](const QString& light) {
        return withFigureChanged(lecture, [&](QJsonObject& figure) {
            figure["stops"] = QJsonArray{QJsonObject{{"light", light}}};
        });
    };
    const auto page = [](const std::string& mark) {
        return zipped(R"({"frame": [0, 0, 1280, 720], "marks": [)" + mark + "]}");
    };
    const auto show = [](const Lecture& one) { return buildSlideAt(placeOfSlide(one, 0, {}), one); };
    CHECK(textsOf(show(withMarks(page(R"(["text", "", 1, "a\u0001<b>", 9, 90, 20, "#000", 0, 50, 0])")))
                      .figure) == QStringList{"a <b>"});

    QImage huge(4097, 4096, QImage::Format_Mono);
    huge.fill(0);
    for (const QString& light :
         {QString("not a zip"), zipped("[]"), zipped(R"({"frame": [0, 0, 0.001, 720]})"),
          zipped(R"({"frame": [0, 0, 1280, 720]})" + std::string(65 << 20, ' ')),
          page(R"(["script", "", 1])"), page(R"(["box", "", 1, 0, 0])"),
          page(R"(["text", "", 1, "a", 9, 90, 1e9, "#000", 0, 50, 0])"),
          page(R"(["ribbons", "", 1, 0, 0, 90000, 90000, "#000", 1, 2, 3, 1])"),
          page(R"(["path", "", 1, "", "", 1, 0, "", 0, 2, 5, 5])"),
          page(R"(["cells", "", 1, 0, 0, 9, 9, 0, "AAAA"])"),
          page(R"(["cells", "", 1, 0, 0, 9, 9, 0, ")" + toPng(huge).toBase64().toStdString() + R"("])")})
        CHECK_THROWS_WITH(show(withMarks(light)), Contains("saved figure is damaged"));
    for (const QJsonObject& slider : {QJsonObject{{"name", "layer"}, {"high", 5}, {"step", 0}},
                                      QJsonObject{{"name", "layer"}, {"high", 1e300}, {"step", 1}},
                                      QJsonObject{{"name", "no such"}, {"high", 5}, {"step", 1}}})
        CHECK_THROWS_WITH(
            show(withFigureChanged(lecture, [&](QJsonObject& figure) { figure["slider"] = slider; })),
            Contains("saved figure is damaged"));
    const Lecture stuck = withFigureChanged(lecture, [](QJsonObject& figure) {
        QJsonObject stop = figure.value("stops")[0].toObject();
        stop["value"] = 0;
        figure["stops"] = QJsonArray{stop};
        figure["slider"] = QJsonObject{{"name", "layer"}, {"high", 3}, {"step", 1}};
    });
    CHECK(thereAndBack(stuck).size() == 7);
}

} // namespace attnlab::test::travelling
