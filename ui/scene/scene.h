#pragma once

#include "core/trace/intervention.h"

#include <QJsonObject>
#include <QString>

#include <functional>
#include <memory>
#include <optional>

namespace attnlab {

/// A cell of one of the traces that a slide shows.
struct Pin {
    int source = 0; ///< Index into Slide::traces. Files hold its name: see ui/scene/sources.h.
    Cell cell;

    bool operator==(const Pin&) const = default;
};

struct Import;
using ImportPtr = std::shared_ptr<const Import>;

/// Everything that decides what is shown. The window, undo, saved files and the command line all hold these.
struct Scene {
    QString step;  ///< "attention/context", "explore/stages".
    QString pair;  ///< The lessons' language pair: "zh-en".
    QString model; ///< Explore's model.
    QString text;
    /// By the names that ui/scene/controls.h declares them with. A Choice is its index here.
    QJsonObject controls;
    Intervention whatIf; ///< Explore's; a lesson makes its own from its controls.
    std::optional<Pin> pin;
    bool answerRevealed = false;
    ImportPtr import; ///< While there is one, Explore shows it in place of a model's run.

    bool operator==(const Scene&) const = default;

    /// "attention" for "attention/context".
    QString chapter() const { return step.section('/', 0, 0); }

    // These also drop whatever the change makes meaningless.
    void setStep(const QString& id);
    void setText(const QString& sentence);
    void setModel(const QString& name);
    void setPair(const QString& languages);
};

/// A control that is true while a step was reached by Next: its walked slider then starts at the beginning.
constexpr const char* enteredByNext = "enteredByNext";

using Edit = std::function<void(Scene&)>;

Edit setControl(const QString& name, const QJsonValue& value);

/// The running example of the pair that suits the interface's language, with no step chosen.
Scene defaultScene();

} // namespace attnlab
