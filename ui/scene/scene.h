#pragma once

#include "core/model/picture.h"
#include "core/trace/intervention.h"

#include <QJsonObject>
#include <QString>

#include <functional>
#include <memory>
#include <optional>
#include <variant>

namespace attnlab {

/// A cell of one of the traces that a slide shows.
struct Pin {
    int source = 0; ///< Index into Slide::traces. Files hold its name: see ui/scene/sources.h.
    Cell cell;

    bool operator==(const Pin&) const = default;
};

struct Import;

/// Of the Scene's model on its sentence. The Sandbox, which has no model, shows its first preset.
struct ModelRun {
    bool operator==(const ModelRun&) const = default;
};

/// See ui/scene/import.h. Copies share the numbers.
struct Imported {
    std::shared_ptr<const Import> import;

    bool operator==(const Imported&) const;
};

struct HandMade {
    QJsonObject matrices; ///< As `attnlab attend` reads them.

    bool operator==(const HandMade&) const = default;
};

/// Where the numbers of Explore or the Sandbox come from.
using Source = std::variant<ModelRun, Imported, HandMade>;

/// Where something was read from, if that was a file and in this run. It changes nothing that is shown.
struct ReadFrom {
    QString path;

    bool operator==(const ReadFrom&) const { return true; }
};

/// Everything that decides what is shown. The window, undo, saved files and the command line all hold these.
struct Scene {
    QString step;  ///< "attention/context", "explore/stages".
    QString pair;  ///< The name of a language pack.
    QString model; ///< Explore's model.
    QString text;
    /// By the names that ui/scene/controls.h declares them with. A Choice is its index here.
    QJsonObject controls;
    Intervention whatIf; ///< Explore's; a lesson makes its own from its controls.
    std::optional<Pin> pin;
    bool answerRevealed = false;
    Source source;                  ///< The pair, the model and the sentence outlive a visit to another.
    std::optional<Picture> picture; ///< For a model that reads pictures, or to lay an import over.
    ReadFrom pictureFile;

    bool operator==(const Scene&) const = default;

    /// "attention" for "attention/context".
    QString chapter() const { return step.section('/', 0, 0); }
    /// Null unless that is the source.
    const Import* import() const;

    // These also drop whatever the change makes meaningless.
    void setStep(const QString& id);
    void setText(const QString& sentence);
    /// The pair and the sentence stay. For a user's choice, see chooseModel() in ui/library/choices.h.
    void setModel(const QString& name);
};

/// A control that is true while a step was reached by Next: its walked slider then starts at the beginning.
constexpr const char* enteredByNext = "enteredByNext";

using Edit = std::function<void(Scene&)>;

Edit setControl(const QString& name, const QJsonValue& value);

} // namespace attnlab
