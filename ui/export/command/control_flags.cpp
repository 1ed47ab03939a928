#include "ui/export/command/control_flags.h"

#include "ui/explore/tokens/controls.h"
#include "ui/explore/tokens/selection.h"
#include "ui/export/command/essentials.h"

#include <QLocale>

// A control that is missing here is still copied, as --set NAME=VALUE.

namespace attnlab {
namespace {

struct ControlFlag {
    const char* control;
    const char* flag;
    const char* onlyIn = nullptr; ///< The one view that takes the option.
};

/// Each applies where the figure follows the control.
constexpr ControlFlag controlFlags[] = {
    {"second", "--second"},
    {"chat", "--chat"},
    {"stage", "--stage", "heatmap"},
    {"overlay", "--overlay", "picture"},
    {"heads", "--heads", "panels"},
    {"columns", "--columns", "panels"},
    {"hideSpecial", "--hide-special"},
    {"mergeWords", "--merge-words"},
    {"scale", "--scale"},
    {"colours", "--colours"},
    {"range", "--range"},
    {"method", "--method", "words"},
    {"sentence.explain", "--explain", "words"},
    {"otherText", "--other", "patching"},
    {"answer", "--answer", "patching"},
    {"against", "--against", "patching"},
};

QString flagValue(const QJsonValue& value) {
    return value.isString() ? value.toString()
                            : QString::number(value.toDouble(), 'g', QLocale::FloatingPointShortest);
}

class FlagTaker {
public:
    FlagTaker(QJsonObject& controls, const Slide& slide)
        : controls_(controls), slide_(slide), view_(slide.scene.step.section('/', 1)) {}

    QStringList takeAll() && {
        takeHead();
        takeWhatIsRun();
        takeCounterpart();
        for (const auto& [control, flag, onlyIn] : controlFlags)
            if (slide_.followed.contains(control) && (onlyIn == nullptr || view_ == onlyIn))
                take(control, flag);
        if (const std::optional<Site> site = countedSite(slide_)) {
            takeTokens(explore::stackOfKeys(site->kind), "");
            if (site->kind == Kind::Cross)
                takeTokens(Kind::Decoder, "-queries");
        }
        return flags_;
    }

private:
    /// False if there is no value that an option can give.
    bool take(const QString& control, const QString& flag) {
        const QJsonValue value = controls_.value(control);
        if (value.isUndefined() || value == false || value == "")
            return false;
        flags_ << (value.isBool() ? QStringList{flag} : flagWith(flag, flagValue(value)));
        controls_.remove(control);
        return true;
    }

    /// Whether a widget stands at the scene's value, which it may have had to bring into range.
    bool shows(const QString& control) const {
        const auto found = std::ranges::find(slide_.controls, control, &Control::name);
        return found != slide_.controls.end() && found->value == controls_.value(control);
    }

    void takeHead() {
        const std::optional<Site> site = countedSite(slide_);
        if (!site || QStringList{"beam", "words", "lens"}.contains(view_))
            return;
        // On an import, --kind would also say what the array is.
        if (!slide_.scene.import() && controls_.value("kind") == asText(std::string(nameOf(site->kind))))
            take("kind", "--kind");
        if ((controls_.contains("heads") && view_ == "panels") ||
            QStringList{"ranking", "patching", "changes"}.contains(view_))
            return;
        if (controls_.value("layer") == site->layer && hasLayer(site->stage))
            take("layer", "--layer");
        if (controls_.value("head") == site->head && hasHead(site->stage))
            take("head", "--head");
    }

    void takeWhatIsRun() {
        if (view_ != "beam" && slide_.followed.contains("sentence.target"))
            take("sentence.target", "--target");
        if (shows("generate") && (view_ != "beam" || controls_.value("generate") != 0))
            take("generate", "--generate");
        if (shows("sentence.query"))
            take("sentence.query", "--query");
    }

    void takeCounterpart() {
        if (view_ != "compare" && view_ != "changes")
            return;
        const QJsonValue chosen = controls_.value("counterpart");
        bool implied = (chosen == "sentence" && take("otherText", "--other")) ||
                       (chosen == "model" && take("otherModel", "--other-model"));
        if ((implied || chosen == "head" || chosen.isUndefined()) && shows("otherLayer") &&
            shows("otherHead")) {
            const QString layer = flagValue(controls_.take("otherLayer"));
            flags_ << "--other-head" << layer + '.' + flagValue(controls_.take("otherHead"));
            implied = true;
        }
        if (implied)
            controls_.remove("counterpart");
    }

    void takeTokens(Kind stack, const QString& side) {
        const QString name = asText(std::string(nameOf(stack)));
        if (!slide_.followed.contains(explore::controls::hiddenTokens.at(static_cast<int>(stack)).name))
            return;
        const explore::Hiding hiding = explore::Hiding::in(slide_.scene, stack);
        const Trace& trace = *slide_.traces.front();
        const Kind kind = countedSite(slide_)->kind;
        const std::vector<Token>& tokens = side.isEmpty() ? trace.keys(kind) : trace.queries(kind);
        const auto count = static_cast<int>(tokens.size());
        // A scene may name tokens that a shorter output no longer has, or hide them all. An option may not.
        if (hiding.hides(tokens, hiding.shown(tokens).value(0)))
            return;
        QStringList hidden;
        for (const int index : hiding.hidden)
            if (index >= 0 && index < count)
                hidden << asText(index);
        if (!controls_.take("sentence.hidden." + name).isUndefined() && !hidden.isEmpty())
            flags_ << "--hide" + side << hidden.join(',');
        if (!controls_.take("sentence.span." + name).isUndefined())
            flags_ << "--crop" + side
                   << asText(std::max(0, hiding.first)) + '-' + asText(std::min(hiding.last, count - 1));
    }

    QJsonObject& controls_;
    const Slide& slide_;
    QString view_;
    QStringList flags_;
};

} // namespace

QStringList displayControls() {
    using namespace explore::controls;
    QStringList names{hideSpecial.name, hideTemplate.name, mergeWords.name, colourScale.name,
                      colours.name,     weightRange.name,  unclipped.name,  writtenRows.name,
                      stack.name,       panelColumns.name};
    for (const Kind kind : {Kind::Encoder, Kind::Decoder})
        names << hiddenTokens.at(static_cast<int>(kind)).name << tokenSpan.at(static_cast<int>(kind)).name;
    return names;
}

QStringList takeControlFlags(QJsonObject& controls, const Slide& slide) {
    return slide.scene.chapter() == explore::controls::chapter ? FlagTaker(controls, slide).takeAll()
                                                               : QStringList();
}

QStringList flagWith(const QString& flag, const QString& value) {
    return value.startsWith('-') ? QStringList{flag + '=' + value} : QStringList{flag, value};
}

} // namespace attnlab
