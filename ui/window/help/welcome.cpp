#include "ui/window/help/welcome.h"

#include "ui/window/style.h"
#include "ui/words/i18n.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace attnlab {
namespace {

QWidget* makeOfferStrip(const QString& name, const QString& text) {
    auto* strip = new QFrame;
    strip->setObjectName(name);
    strip->setStyleSheet('#' + name + " { background: palette(alternate-base); }");
    QLabel* words = makeLabel(text);
    words->setWordWrap(true);
    words->setMinimumWidth(1);
    auto* row = new QHBoxLayout(strip);
    row->setContentsMargins(24, 4, 8, 4);
    row->addWidget(words, 1);
    return strip;
}

void addOffer(QWidget& strip, const char* name, QPushButton* button, const std::function<void()>& act) {
    button->setObjectName(name);
    QObject::connect(button, &QPushButton::clicked, &strip, act);
    strip.layout()->addWidget(button);
}

void addDismissal(QWidget& strip, const char* name, const std::function<void()>& dismiss) {
    QPushButton* button = makeButton("×", "tab");
    button->setAccessibleName(i18n("Dismiss"));
    addOffer(strip, name, button, dismiss);
}

} // namespace

QWidget* makeWelcome(const std::function<void()>& openExample, const std::function<void()>& openManual,
                     const std::function<void()>& dismiss) {
    QWidget* strip = makeOfferStrip(
        "welcome", i18n("New here? A ready-made lecture goes through attention in 20 minutes."));
    addOffer(*strip, "openExample", makeButton(i18n("Open the 20-minute example")), openExample);
    addOffer(*strip, "openManual", makeButton(i18n("Manual")), openManual);
    addDismissal(*strip, "dismissWelcome", dismiss);
    return strip;
}

QWidget* makeResumeOffer(const std::function<void()>& present, const std::function<void()>& dismiss) {
    QWidget* strip = makeOfferStrip(
        "resumeOffer", i18n("Attention Lab stopped while you were presenting. You are back where you were."));
    addOffer(*strip, "goOnPresenting", makeButton(i18n("Go on presenting"), "primary"), present);
    addDismissal(*strip, "dismissResumeOffer", dismiss);
    return strip;
}

} // namespace attnlab
