#include "ui/course/control_list.h"

#include "ui/course/catalogue.h"
#include "ui/course/course.h"
#include "ui/explore/views.h"
#include "ui/sandbox/view.h"
#include "ui/scene/controls.h"
#include "ui/scene/sources.h"
#include "ui/train/view.h"

namespace attnlab {
namespace {

QString rangeInWords(const QString& number, const Range& range) {
    const QString low = QString::number(range.low);
    if (std::isinf(range.low))
        return number;
    return std::isinf(range.high) ? i18n("%1 from %2", number, low)
                                  : i18n("%1 from %2 to %3", number, low, QString::number(range.high));
}

QString valuesInWords(const Declaration& declaration) {
    using Type = Declaration::Type;
    QStringList values;
    for (const QString& option : declaration.optionNames())
        values << '"' + option + '"';
    switch (declaration.type) {
    case Type::Integer:
        return rangeInWords(i18n("a whole number"), declaration.range);
    case Type::Real:
        values.prepend(rangeInWords(i18n("a number"), declaration.range));
        break;
    case Type::Toggle:
        return "true | false";
    case Type::Text:
        return i18n("a text");
    case Type::ModelName:
        return i18n("a model’s name or folder");
    case Type::Cells:
        return R"({"0,1": 2.5, …})";
    case Type::List:
        return "[ … ]";
    case Type::Object:
        return "{ … }";
    case Type::Choice:
    case Type::Keyword:
        break;
    }
    return values.join(" | ");
}

QString scopeInWords(Scope scope) {
    return scope == Scope::Step       ? i18n("lasts for the step")
           : scope == Scope::Lesson   ? i18n("lasts for the lesson")
           : scope == Scope::Sentence ? i18n("lasts for the sentence")
                                      : i18n("lasts for the model");
}

QString controlSection(const QString& heading, const QString& chapter, bool withShared) {
    QString text = heading + '\n';
    for (const Declaration& one : declarationsOf(chapter))
        if (withShared || one.chapter == chapter)
            text += "  " + one.name.leftJustified(24) + ' ' +
                    i18n("%1: %2; %3", i18n(one.label), valuesInWords(one), scopeInWords(one.scope)) + '\n';
    return text;
}

} // namespace

QString controlList(const QString& step) {
    if (!step.isEmpty()) {
        stepNamed(step);
        const QString chapter = step.section('/', 0, 0);
        return controlSection(chapter, chapter, true) +
               i18n("A pin’s sources: %1", sourceNames(step).join(", ")) + '\n';
    }
    QString text = controlSection(i18n("every lesson and view"), everyChapter, false);
    std::vector<Chapter> chapters = course();
    chapters.insert(chapters.end(), {exploreViews(), sandboxChapter(), trainChapter()});
    for (const Chapter& chapter : chapters)
        text += controlSection(chapter.name, chapter.name, false);
    return text;
}

} // namespace attnlab
