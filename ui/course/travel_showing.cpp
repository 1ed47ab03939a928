#include "ui/course/travel.h"

#include "ui/course/number_runs.h"
#include "ui/course/travel_marks.h"
#include "ui/course/travel_page.h"

#include <QJsonArray>

namespace attnlab::travel {
namespace {

constexpr int longestLine = 2'000;
constexpr int longestNotes = 20'000;
constexpr int mostNotices = 50;
constexpr double mostNotches = 100'000;

/// Without its value.
std::optional<Control> savedSlider(const QJsonValue& json, const Scene& scene) {
    if (json.isUndefined())
        return std::nullopt;
    const Control slider{.name = json["name"].toString(),
                         .label = json["label"].toString().left(longestLine),
                         .low = json["low"].toDouble(),
                         .high = json["high"].toDouble(),
                         .step = json["step"].toDouble(),
                         .walked = true};
    const Declaration* declared = declarationOf(scene.chapter(), slider.name);
    requireSound(declared && declared->range.step == slider.step &&
                 (declared->type == Declaration::Type::Integer || declared->type == Declaration::Type::Real));
    requireSound(slider.low <= slider.high &&
                 std::max(std::abs(slider.low), std::abs(slider.high)) / slider.step <= mostNotches);
    return slider;
}

/// The first that is saved at `value` or beyond, so that Play goes on. With no value, the one at rest.
QJsonObject stopAt(const QJsonArray& stops, bool answerRevealed, std::optional<double> value) {
    std::vector<QJsonObject> candidates;
    for (const QJsonValue stop : stops)
        if (stop["answerRevealed"].toBool() == answerRevealed)
            candidates.push_back(stop.toObject());
    requireSound(!candidates.empty());
    if (!value)
        return candidates.front();
    return std::ranges::min(candidates, {}, [&](const QJsonObject& stop) {
        constexpr double rounding = 1e-9;
        const double ahead = stop["value"].toDouble() - *value;
        return std::pair(ahead < -rounding, std::abs(ahead));
    });
}

std::optional<double> valueAskedFor(const std::optional<Control>& slider, const Scene& scene) {
    if (slider && scene.controls[slider->name].isDouble())
        return scene.controls[slider->name].toDouble();
    return slider && scene.controls[enteredByNext].toBool() ? std::optional(slider->low) : std::nullopt;
}

} // namespace

Slide savedSlide(const LectureSlide& prepared, const Scene& scene, const PageSetup& setup) {
    const QJsonObject saved = savedFigureOf(prepared);
    std::optional<Control> slider = savedSlider(saved["slider"], scene);
    const std::optional<double> asked = valueAskedFor(slider, scene);
    const QJsonObject stop = stopAt(saved["stops"].toArray(), scene.answerRevealed, asked);
    const auto line = [&](const char* name) { return stop[name].toString().left(longestLine); };

    Slide slide;
    slide.scene = scene;
    slide.title = line("title");
    slide.caption = line("caption");
    slide.answer = line("answer");
    slide.notes = stop["notes"].toString().left(longestNotes);
    if (slider && stop["value"].isDouble()) {
        // Never short of what was asked, or Next could walk a damaged slider for ever.
        const double value = std::max(stop["value"].toDouble(), asked.value_or(slider->low));
        slider->value = std::clamp(value, slider->low, slider->high);
        slider->readout = line("readout");
        slide.controls << *slider;
    }
    for (const QJsonValue notice : stop["notices"].toArray())
        if (slide.notices.size() < mostNotices)
            slide.notices << Notice{notice.toString().left(longestLine)};
    // The window has a sign of its own for this, which the audience doesn't see.
    if (!setup.onScreen)
        slide.notices << Notice{
            .text = i18n("This computer lacks %1, so the figure is the saved one.", lackedBy(prepared)),
            .drawn = false};

    SavedPage page(unpacked(stop[setup.theme->dark ? "dark" : "light"].toString(), *setup.theme));
    if (const QString title = prepared.title().simplified(); !title.isEmpty()) {
        // A view's own title is what names its layer and head.
        if (scene.chapter() == "explore")
            page.addFootnote(slide.title);
        page.setTitle(title.left(longestLine));
        slide.title = title;
    }
    const QString caption = prepared.json()["caption"].toString().simplified();
    const bool hidden = prepared.json()["hideCaption"].toBool();
    if ((hidden || !caption.isEmpty()) && !scene.answerRevealed) {
        slide.caption = hidden ? QString() : caption;
        page.setCaption(slide.caption.left(longestLine));
    }
    slide.figure = std::move(page).finish(setup);
    return slide;
}

QString savedSlidesWarning(const Lecture& lecture) {
    QList<int> numbers;
    QStringList lacked;
    for (int position = 0; position < lecture.size(); ++position) {
        if (showsSavedFigure(lecture.slides[position])) {
            numbers << position + 1;
            lacked << lackedBy(lecture.slides[position]);
        }
    }
    lacked.removeDuplicates();
    if (numbers.isEmpty())
        return {};
    return numbers.size() == 1
               ? i18n("This computer lacks %1. Slide %2 is shown as it was saved, and can’t be changed here.",
                      lacked.first(), numbers.first())
               : i18n("This computer lacks %1. Slides %2 are shown as they were saved, and can’t be changed "
                      "here.",
                      lacked.join(", "), listOfRuns(numbers));
}

} // namespace attnlab::travel
