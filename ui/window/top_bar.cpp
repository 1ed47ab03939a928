#include "ui/window/top_bar.h"

#include "ui/course/travel_needs.h"
#include "ui/window/models/model_chooser.h"
#include "ui/window/places.h"
#include "ui/window/sentence_field.h"
#include "ui/window/style.h"

#include <QFrame>
#include <QHBoxLayout>

namespace attnlab {
namespace {

/// On a narrow screen it leaves the room to the sentence: it shortens the model's name, and hides buttons
/// that the menus also have.
class TopBar : public QFrame {
public:
    TopBar() {
        setObjectName("topBar");
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setMinimumWidth(860);
    }

    std::function<void(bool roomy)> fit;

protected:
    void resizeEvent(QResizeEvent*) override { fit(width() >= 1300); }
};

} // namespace

QWidget* makeTopBar(Workspace& workspace, SentenceField* sentence, QMenu* exportMenu,
                    const std::function<void()>& present) {
    auto* bar = new TopBar;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(14, 8, 14, 10);
    row->setSpacing(8);
    for (const Place& place : places()) {
        QPushButton* tab = makeButton(place.title, "tab");
        tab->setObjectName(Workspace::placeOf(place.firstStep));
        tab->setCheckable(true);
        row->addWidget(tab);
        QObject::connect(tab, &QPushButton::clicked, bar, [&workspace, tab, place] {
            workspace.goToPlace(place.firstStep);
            tab->setChecked(true);
        });
        followPlace(workspace, place, tab, [tab](bool here) { tab->setChecked(here); });
    }
    QPushButton* languages = makeButton("中 / EN");
    languages->setObjectName("language");
    languages->setAccessibleName(i18n("Switch the interface’s language"));
    QObject::connect(languages, &QPushButton::clicked, bar, [&workspace] {
        workspace.switchLanguage(language() == Language::Chinese ? Language::English : Language::Chinese);
    });
    QPushButton* exports = makeMenuButton(i18n("Export"), exportMenu);
    row->addSpacing(12);
    row->addWidget(sentence, 1);
    auto* models = new ModelChooser(workspace);
    row->addWidget(models);
    QStringList withoutSentence;
    for (const Place& place : places())
        if (!place.readsSentence)
            withoutSentence << Workspace::placeOf(place.firstStep);
    const auto offerSentence = [&workspace, sentence, models, withoutSentence] {
        sentence->setEnabled(!withoutSentence.contains(workspace.scene().chapter()));
        models->setEnabled(sentence->isEnabled());
    };
    QObject::connect(&workspace, &Workspace::sceneChanged, bar, offerSentence);
    offerSentence();
    // In a lesson it would name a language pack that the saved figure isn't from.
    const auto hideWrongPair = [&workspace, models] {
        const std::optional<int> position = workspace.position();
        models->setHidden(workspace.scene().chapter() == "train" ||
                          (position && Workspace::placeOf(workspace.scene().step) == "lessons" &&
                           travel::showsSavedFigure(workspace.lecture().slides[*position])));
    };
    QObject::connect(&workspace, &Workspace::sceneChanged, models, hideWrongPair);
    hideWrongPair();
    row->addSpacing(12);
    row->addWidget(languages);
    row->addWidget(exports);
    bar->fit = [languages, exports, models](bool roomy) {
        languages->setVisible(roomy);
        exports->setVisible(roomy);
        models->setRoom(roomy ? 300 : 160);
    };
    QPushButton* presenting = makeButton("▶ " + i18n("Present"));
    presenting->setObjectName("present");
    presenting->setAccessibleName(i18n("Present"));
    QObject::connect(presenting, &QPushButton::clicked, bar, present);
    row->addWidget(presenting);
    return bar;
}

} // namespace attnlab
