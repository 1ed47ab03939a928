#include "ui/window/sentence_sign.h"

#include "ui/course/sentence_use.h"
#include "ui/window/saved_figure.h"
#include "ui/window/style.h"

namespace attnlab {
namespace {

bool showsRunOnPicture(const SlidePtr& slide) {
    const ModelPtr model = slide && !slide->traces.empty() ? slide->traces.front()->model() : nullptr;
    return model && model->info().picture;
}

} // namespace

SentenceSign::SentenceSign(Workspace& workspace, QWidget* field) : QLabel(field), workspace_(workspace) {
    setObjectName("sentenceSign");
    setTextFormat(Qt::PlainText);
    setCursor(Qt::ArrowCursor);
    const Theme& theme = workspace.theme();
    setStyleSheet(QString("#sentenceSign { color: %1; background: %2; border-radius: 6px; padding: 2px 8px; "
                          "font-size: 14px; }")
                      .arg(theme.weight.name(), theme.tint(theme.weight).name()));
    hide();
    trials_.setMaxThreadCount(1);
    trials_.setThreadPriority(QThread::LowPriority);
    // Only a step that stays up is tried, not every one that a drag or a held key passes.
    pause_.setSingleShot(true);
    pause_.setInterval(300);
    connect(&pause_, &QTimer::timeout, this, &SentenceSign::tryStep);
    connect(&workspace, &Workspace::slideChanged, this, &SentenceSign::follow);
    follow();
}

SentenceSign::~SentenceSign() {
    ++latest_;
    trials_.waitForDone();
}

void SentenceSign::follow() {
    Scene scene = workspace_.scene();
    scene.text.clear();
    const QString refusal = whyUnchangeable(workspace_);
    const bool wasForbidden =
        std::exchange(forbidsTyping_, !refusal.isEmpty() || showsRunOnPicture(workspace_.slide()));
    const bool drawsItsOwn = !QStringList{"explore", "sandbox", "train"}.contains(scene.chapter());
    if (!forbidsTyping_ && !wasForbidden && scene == tried_)
        return;
    ++latest_;
    pause_.stop();
    if (!refusal.isEmpty())
        say(i18n("saved figure"), refusal);
    else if (forbidsTyping_)
        say(i18n("not used here"), i18n("This model reads a picture, not a sentence."));
    else if (scene.chapter() == "sandbox" || scene.import())
        say(i18n("not used here"), i18n("The figure shows imported or typed numbers, and runs no model."));
    else if (scene.chapter() == "train")
        say(i18n("not used here"), i18n("This step shows an example of its own, not this sentence."));
    else if (wasForbidden || scene.step != tried_.step || !drawsItsOwn)
        say({}, {});
    if (drawsItsOwn && !forbidsTyping_)
        pause_.start();
    tried_ = scene;
}

void SentenceSign::tryStep() {
    trials_.start([this, scene = workspace_.scene(), job = ++latest_] {
        const auto isStale = [this, job] { return job != latest_; };
        try {
            QMetaObject::invokeMethod(
                this, [this, isStale, ignored = !isStale() && ignoresSentence(scene, isStale)] {
                    if (!isStale())
                        say(ignored ? i18n("not used here") : QString(),
                            i18n("This step shows an example of its own, not this sentence."));
                });
        } catch (const std::exception&) {
            // It was stopped, or else the slide's own drawing reports the same.
        }
    });
}

void SentenceSign::say(const QString& words, const QString& why) {
    setText(words);
    setToolTip(asTooltip(why));
    setAccessibleDescription(words.isEmpty() ? QString() : why);
    setVisible(!words.isEmpty());
    emit changed();
}

} // namespace attnlab
