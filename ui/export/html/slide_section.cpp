#include "ui/export/html/slide_section.h"

#include "ui/course/course.h"
#include "ui/export/html/description.h"
#include "ui/export/html/markup.h"
#include "ui/export/html/pieces.h"
#include "ui/words/i18n.h"

namespace attnlab::html {
namespace {

QString lessonNameOf(const Scene& scene) {
    for (int number = 1; const Chapter& lesson : course()) {
        if (scene.chapter() == lesson.name)
            return i18n("Lesson %1 · %2", number, i18n(lesson.title));
        ++number;
    }
    return {};
}

QString widgetOf(const Dimension& dimension, int index, const QString& readout) {
    QString pattern;
    QString options;
    if (dimension.widget == Dimension::Widget::Slider) {
        pattern = R"(<label class="slider"><span>{{label}}</span><input type="range" {{common}} min="0" )"
                  R"(max="{{last}}" value="{{stop}}"><output>{{readout}}</output></label>)";
    } else if (dimension.widget == Dimension::Widget::Toggle) {
        pattern = R"(<label><input type="checkbox" {{common}}{{checked}}><span>{{label}}</span></label>)";
    } else if (dimension.widget == Dimension::Widget::Choice) {
        pattern = "<label><span>{{label}}</span><select {{common}}>{{options}}</select></label>";
        for (int stop = 0; const QString& choice : dimension.choices)
            options += (stop++ == dimension.prepared ? "<option selected>" : "<option>") + escaped(choice) +
                       "</option>";
    }
    // A browser would otherwise put back a widget's value on reloading, but not the picture.
    return filled(pattern, {{"common", R"(autocomplete="off" data-dimension=")" + asText(index) + '"'},
                            {"label", escaped(dimension.label)},
                            {"last", asText(dimension.stops.size() - 1)},
                            {"stop", asText(dimension.prepared)},
                            {"readout", escaped(readout)},
                            {"checked", dimension.prepared == 1 ? " checked" : ""},
                            {"options", options}});
}

} // namespace

QString sectionOf(const Slide& slide, const QString& elements, const SlideStates& states, int number,
                  const DeckOptions& options) {
    const auto words = [&](const char* name) { return escaped(states.prepared[name].toString()); };
    const auto hiddenIf = [](bool hidden) { return QString(hidden ? " hidden" : ""); };
    QStringList stops;
    QString widgets;
    for (int index = 0; const Dimension& dimension : states.dimensions) {
        stops << asText(dimension.prepared);
        if (index < states.offered)
            widgets += widgetOf(dimension, index, states.prepared["readouts"][index].toString());
        ++index;
    }
    QStringList frame;
    for (const QJsonValue side : rectJson(slide.figure.frame))
        frame << QString::number(side.toDouble());
    static const QString pattern = resource("slide.html");
    return filled(pattern, {{"number", asText(number)},
                            {"stops", stops.join(',')},
                            {"headerClass", options.title ? "" : "unseen"},
                            {"lesson", escaped(lessonNameOf(slide.scene))},
                            {"title", words("title")},
                            {"widgets", widgets},
                            {"frame", frame.join(' ')},
                            {"description", escaped(descriptionOf(slide))},
                            {"elements", elements},
                            {"notices", words("notices")},
                            {"captionHidden", hiddenIf(!options.caption)},
                            {"caption", words("caption")},
                            {"hint", escaped(i18n("Point at a number or tap it to see its arithmetic."))},
                            {"answerHidden", hiddenIf(slide.answer.isEmpty())},
                            {"answerOpen", slide.scene.answerRevealed ? " open" : ""},
                            {"answerLabel", escaped(i18n("Answer"))},
                            {"answer", words("answer")},
                            {"notesHidden", hiddenIf(slide.notes.isEmpty())},
                            {"notesLabel", escaped(i18n("Notes"))},
                            {"notes", words("notes")},
                            {"data", QString::fromLatin1(states.data)}});
}

} // namespace attnlab::html
