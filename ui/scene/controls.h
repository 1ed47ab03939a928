#pragma once

// A control is declared once, as an `inline const` in the controls.h beside its lesson. That alone makes
// it known to files, to Scene's clean-ups and to `attnlab controls`.

#include "ui/scene/scene.h"
#include "ui/words/i18n.h"

#include <QJsonArray>

#include <limits>

namespace attnlab {

/// How long a value lasts. None outlives a move to another lesson.
enum class Scope {
    Step,
    Lesson,
    Sentence, ///< It refers to tokens, so it goes with the sentence or the model.
    Model,    ///< It counts layers or heads, so it goes when another model is shown.
};

/// In place of a chapter's name. A chapter's own control of the same name comes first.
constexpr const char* everyChapter = "*";
constexpr double unbounded = std::numeric_limits<double>::infinity();

struct Range {
    double low = 0;
    double high = unbounded; ///< A step may narrow it.
    double initial = 0;
    double step = 1;
    bool strict = false; ///< A value outside it is an Error, and is not brought into it.
};

struct Option {
    QString name;                ///< What files hold.
    const char* label = nullptr; ///< I18N_NOOP. Without one the name is shown.
};

struct Declaration {
    enum class Type { Integer, Real, Toggle, Choice, Keyword, Text, ModelName, Cells, List, Object };

    Type type;
    QString chapter;
    /// That of a family has parts in braces: "sentence.score.{word}.{key}". Each stands for a whole number,
    /// except {language}, which is letters, and {kind}, which is a Kind's number here and its name in files.
    QString name;
    Scope scope;
    const char* label; ///< I18N_NOOP: the widget's, or else what the value means.
    Range range;
    QList<Option> options;

    bool matches(const QString& concreteName) const;
    QStringList optionNames() const;
    /// Throws logic_error if there is no such option.
    int indexOf(const QString& option) const;
};

/// Those of a chapter, and then the shared ones that it has no namesake for.
QList<Declaration> declarationsOf(const QString& chapter);
/// Null if the chapter has no such control.
const Declaration* declarationOf(const QString& chapter, const QString& name);
bool isDeclaredAnywhere(const QString& name);
void declare(const Declaration& declaration);

/// What every kind of control can do. `Self` is that kind.
template <class Self>
struct Declared : Declaration {
    explicit Declared(const Declaration& declaration) : Declaration(declaration) { declare(declaration); }

    /// One member of a family: `draggedScore.at(word, key)`.
    template <class... Parts>
    Self at(const Parts&... parts) const {
        Self member = static_cast<const Self&>(*this);
        for (const QString& part : {asText(parts)...}) {
            const qsizetype open = member.name.indexOf('{');
            if (open < 0)
                throw std::logic_error("Too many parts for the control " + name.toStdString());
            member.name.replace(open, member.name.indexOf('}') + 1 - open, part);
        }
        return member;
    }
    Edit clear() const { return setControl(name, QJsonValue::Undefined); }

protected:
    QJsonValue storedIn(const Scene& scene) const { return scene.controls[name]; }
};

// Each kind has `set`, the edit that gives it a value, and `in`, its value in a scene if it has one.

/// A whole number: a slider, or an index that clicks choose.
struct Integer : Declared<Integer> {
    Integer(const char* chapter, const char* name, Scope scope, const char* label, Range range = {})
        : Declared({Type::Integer, chapter, name, scope, label, range}) {}

    Edit set(int value) const { return setControl(name, value); }
    std::optional<int> in(const Scene& scene) const {
        return storedIn(scene).isDouble() ? std::optional(storedIn(scene).toInt()) : std::nullopt;
    }
};

struct Real : Declared<Real> {
    /// `words` may stand in place of a number.
    Real(const char* chapter, const char* name, Scope scope, const char* label, Range range,
         const QList<Option>& words = {})
        : Declared({Type::Real, chapter, name, scope, label, range, words}) {}

    Edit set(double value) const { return setControl(name, value); }
    Edit set(const QString& word) const { return setControl(name, options[indexOf(word)].name); }
    std::optional<double> in(const Scene& scene) const {
        return storedIn(scene).isDouble() ? std::optional(storedIn(scene).toDouble()) : std::nullopt;
    }
};

struct Toggle : Declared<Toggle> {
    Toggle(const char* chapter, const char* name, Scope scope, const char* label, bool initial = false)
        : Declared({Type::Toggle, chapter, name, scope, label, {.initial = initial ? 1.0 : 0.0}}) {}

    Edit set(bool on) const { return setControl(name, on); }
    std::optional<bool> in(const Scene& scene) const {
        return storedIn(scene).isBool() ? std::optional(storedIn(scene).toBool()) : std::nullopt;
    }
};

/// A list to choose from. Files hold the option's name, so options may be added and reordered.
struct Choice : Declared<Choice> {
    Choice(const char* chapter, const char* name, Scope scope, const char* label,
           const QList<Option>& options, const char* initial = nullptr);

    Edit set(const QString& option) const { return setControl(name, indexOf(option)); }
    std::optional<QString> in(const Scene& scene) const;
};

/// The option that a Choice stands at. Comparing it with a name that isn't declared throws logic_error.
struct Chosen {
    Choice choice;
    int index;

    bool operator==(const char* option) const { return index == choice.indexOf(option); }
};

/// One of some names, which is chosen in a menu or by a click, and has no widget of its own.
struct Keyword : Declared<Keyword> {
    Keyword(const char* chapter, const char* name, Scope scope, const char* label,
            const QList<Option>& options)
        : Declared({Type::Keyword, chapter, name, scope, label, {}, options}) {}

    Edit set(const QString& option) const { return setControl(name, options[indexOf(option)].name); }
    std::optional<QString> in(const Scene& scene) const {
        return storedIn(scene).isString() ? std::optional(storedIn(scene).toString()) : std::nullopt;
    }
};

struct TextField : Declared<TextField> {
    /// With Type::ModelName, a folder is saved as the scene's own model is.
    TextField(const char* chapter, const char* name, Scope scope, const char* label, Type type = Type::Text)
        : Declared({type, chapter, name, scope, label}) {}

    Edit set(const QString& text) const { return setControl(name, text); }
    std::optional<QString> in(const Scene& scene) const {
        return storedIn(scene).isString() ? std::optional(storedIn(scene).toString()) : std::nullopt;
    }
};

/// The numbers that were typed into a hand-made matrix; see Page::editable.
struct EditedCells : Declared<EditedCells> {
    EditedCells(const char* chapter, const char* name, const char* label)
        : Declared({Type::Cells, chapter, name, Scope::Lesson, label}) {}
};

/// A QJsonArray or a QJsonObject, whose reader checks what it holds.
template <class Json>
struct Stored : Declared<Stored<Json>> {
    static constexpr bool isList = std::is_same_v<Json, QJsonArray>;

    Stored(const char* chapter, const char* name, Scope scope, const char* label)
        : Declared<Stored>(
              {isList ? Declaration::Type::List : Declaration::Type::Object, chapter, name, scope, label}) {}

    Edit set(const Json& value) const { return setControl(this->name, value); }
    Json in(const Scene& scene) const {
        if constexpr (isList)
            return this->storedIn(scene).toArray();
        else
            return this->storedIn(scene).toObject();
    }
};

/// Every Kind and every Stage, by the names that files use.
QList<Option> kindOptions();
QList<Option> stageOptions();

} // namespace attnlab
