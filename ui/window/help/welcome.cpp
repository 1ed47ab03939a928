#include "ui/window/help/welcome.h"

#include "ui/window/style.h"
#include "ui/words/i18n.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace attnlab {

QWidget* makeWelcome(const std::function<void()>& openExample, const std::function<void()>& openManual,
                     const std::function<void()>& dismiss) {
    auto* strip = new QFrame;
    strip->setObjectName("welcome");
    strip->setStyleSheet("#welcome { background: palette(alternate-base); }");
    QLabel* words = makeLabel(i18n("New here? A ready-made lecture goes through attention in 20 minutes."));
    words->setWordWrap(true);
    words->setMinimumWidth(1);
    auto* row = new QHBoxLayout(strip);
    row->setContentsMargins(24, 4, 8, 4);
    row->addWidget(words, 1);
    const auto offer = [&](const char* name, QPushButton* button, const std::function<void()>& act) {
        button->setObjectName(name);
        QObject::connect(button, &QPushButton::clicked, strip, act);
        row->addWidget(button);
        return button;
    };
    offer("openExample", makeButton(i18n("Open the 20-minute example")), openExample);
    offer("openManual", makeButton(i18n("Manual")), openManual);
    offer("dismissWelcome", makeButton("×", "tab"), dismiss)->setAccessibleName(i18n("Dismiss"));
    return strip;
}

} // namespace attnlab
