#include "ui/window/train/training_keeper.h"

#include "core/formats/arrays/question.h"
#include "core/io/files.h"
#include "ui/explore/controls.h"
#include "ui/library/training_folder.h"
#include "ui/train/controls.h"
#include "ui/window/export/save_dialog.h"
#include "ui/window/train/pace.h"
#include "ui/words/resources.h"

#include <QCryptographicHash>
#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>
#include <QPointer>
#include <QPushButton>
#include <QStandardPaths>

namespace attnlab {
namespace {

int stepIn(const Scene& scene) {
    return std::clamp(train::controls::trained.in(scene).value_or(0), 0, train::Plan(scene).settings.steps);
}

QString modelNameFor(const Scene& scene) {
    const train::Plan plan(scene);
    // A scene from someone else's lecture may hold any name.
    const QString subject = QFileInfo(plan.file).baseName().remove('\\');
    return (subject.isEmpty() ? plan.task : subject) + "-step" + asText(stepIn(scene));
}

void saveModelOf(const Scene& scene, const QString& path) {
    const train::Runs runs = train::runsOf(scene);
    if (train::Progress(*runs.main, stepIn(scene), {}).diverged)
        throw Error("This run has diverged, so its model is of no use. Go back to an earlier step.");
    TrainingFolder(path, runs.data, runs.main->settings()).save(*runs.main->trainerAt(stepIn(scene)));
}

QString askForModelFolder(QWidget* parent, const Scene& scene) {
    QFileDialog dialog(parent, i18n("Save the model as a new folder"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setOption(QFileDialog::DontConfirmOverwrite); // Nothing else is ever replaced.
    dialog.selectFile(modelNameFor(scene));
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().first() : QString();
}

/// Among the program's own data, so that the model is still there for the next start.
QString folderToExplore(const Scene& scene) {
    const train::Runs runs = train::runsOf(scene);
    const QByteArray record = QByteArray::fromStdString(trainingRecord(*runs.data, runs.main->settings()));
    const QString run = QCryptographicHash::hash(record, QCryptographicHash::Sha256).toHex().left(12);
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/trained/" + run + '/' +
           modelNameFor(scene);
}

Edit exploring(const QString& folder, const TrainingData& data, Site head) {
    const Example& example = data.showcase;
    const bool toy = data.examples == 0;
    const std::span<const int> read = data.pairs ? std::span(example.source)
                                      : toy      ? std::span(example.tokens).first(example.given)
                                                 : std::span(example.tokens);
    const int written = toy ? static_cast<int>(example.tokens.size()) - example.given : 0;
    return [=, text = asText(data.vocabulary.source->decode(read))](Scene& scene) {
        scene.setStep("explore/heatmap");
        scene.setModel(folder);
        scene.setText(text);
        explore::controls::layer.set(head.layer)(scene);
        explore::controls::head.set(head.head)(scene);
        if (written > 0)
            explore::controls::generate.set(written)(scene);
    };
}

} // namespace

TrainingKeeper& TrainingKeeper::of(Workspace& workspace) {
    auto* keeper = workspace.findChild<TrainingKeeper*>();
    return keeper ? *keeper : *new TrainingKeeper(workspace);
}

TrainingKeeper::TrainingKeeper(Workspace& workspace) : QObject(&workspace), workspace_(workspace) {
    finder_.setMaxThreadCount(1);
    connect(&workspace, &Workspace::sceneChanged, this, &TrainingKeeper::holdRuns);
    connect(&workspace, &Workspace::slideChanged, this, &TrainingKeeper::noteTraining);
    connect(&workspace, &Workspace::slideChanged, this, [&workspace] {
        // A run that diverges ends sooner than its slider had said.
        const Control* slider = workspace.slide()->walkedSlider();
        if (slider && playsAsFilm(*slider) && !workspace.isBusy() && slider->value.toDouble() >= slider->high)
            workspace.setPlaying(false);
    });
    holdRuns();
}

TrainingKeeper::~TrainingKeeper() {
    ++latest_;
    finder_.waitForDone();
}

// The Library never forgets what is held, so a visit to a large model in Explore costs no training.
void TrainingKeeper::holdRuns() {
    const Scene& scene = workspace_.scene();
    QJsonObject wanted = scene.controls;
    wanted[train::controls::trained.name] = 0;
    if (scene.step != train::stepId || std::exchange(heldFor_, wanted) == wanted)
        return;
    finder_.start([this, scene, before = std::exchange(runs_, {}), job = ++latest_] {
        const auto isStale = [this, job] { return job != latest_; };
        try {
            throwIfStopped(isStale);
            onGuiThread([this, isStale, runs = train::runsOf(scene, isStale)] {
                if (!isStale())
                    runs_ = runs;
            });
        } catch (const std::exception&) {
            // It was stopped, or else the slide's own drawing reports the same.
        }
    });
}

std::optional<int> TrainingKeeper::reached() const {
    if (!runs_.main)
        return std::nullopt;
    return std::min(runs_.main->reached(), (runs_.other ? runs_.other : runs_.main)->reached());
}

void TrainingKeeper::noteTraining() {
    const Slide& slide = *workspace_.slide();
    const Scene& scene = slide.scene;
    const std::optional<Scene> before = std::exchange(shown_, scene);
    // A lecture's slide is saved with the lecture.
    if (scene.step != train::stepId || workspace_.position() || !slide.numbers)
        return;
    const auto isSameRun = [&](const std::optional<Scene>& other) {
        return other && other->step == scene.step &&
               train::runControlsOf(*other) == train::runControlsOf(scene);
    };
    const bool diverged = slide.walkedSlider()->high < train::Plan(scene).settings.steps;
    if (diverged && isSameRun(trained_)) {
        trained_.reset();
    } else if (!diverged && isSameRun(before) &&
               stepIn(scene) > stepIn(isSameRun(trained_) ? *trained_ : *before)) {
        trained_ = scene;
        saved_ = false;
    }
}

void TrainingKeeper::noteSaved(const Scene& scene) {
    saved_ = saved_ || (trained_ && train::runControlsOf(*trained_) == train::runControlsOf(scene) &&
                        stepIn(scene) >= stepIn(*trained_));
}

void TrainingKeeper::openFile(QWidget* parent, const QString& path, bool pairs, const QString& encoding) {
    const auto askForEncoding = [=, this, parent = QPointer(parent)](const QString& cause) {
        bool chosen = false;
        const QString name =
            QInputDialog::getItem(parent, i18n("Text encoding"), cause,
                                  {"gbk", "big5", "cp1252", "shift_jis", "cp949"}, 0, true, &chosen);
        if (chosen)
            openFile(parent, path, pairs, name);
    };
    workspace_.runInBackground([=, this] {
        const QString file = QFileInfo(path).fileName();
        try {
            const std::string bytes = readFile(toPath(path), maxTrainingFileBytes);
            const TrainingText text =
                (pairs ? readPairs : readCorpus)(bytes, file.toStdString(), {encoding.toStdString()});
            const Edit choose = train::chooseText(text, file);
            Scene trial{.step = train::stepId};
            choose(trial);
            QStringList account{i18n("%1 is ready to train on.", file)};
            for (const Message& message : text.account)
                account << i18n(message);
            // A file that can't be trained on leaves the page as it was.
            onGuiThread([this, choose, account, ready = train::runsOf(trial)] {
                workspace_.goToPlace(train::stepId);
                workspace_.setPlaying(false);
                workspace_.apply(choose);
                workspace_.inform(account.join(' '));
            });
        } catch (const ReadingQuestion& question) {
            onGuiThread([askForEncoding, cause = i18n(question.cause())] { askForEncoding(cause); });
        }
        return QString();
    });
}

void TrainingKeeper::askAndSave(QWidget* parent) {
    workspace_.setPlaying(false);
    const Scene scene = workspace_.slide()->scene;
    if (const QString path = askForModelFolder(parent, scene); !path.isEmpty())
        workspace_.runInBackground([this, scene, path] {
            saveModelOf(scene, path);
            onGuiThread([this, scene] { noteSaved(scene); });
            return savedMessage(path);
        });
}

void TrainingKeeper::openInExplore() {
    workspace_.setPlaying(false);
    const SlidePtr slide = workspace_.slide();
    workspace_.runInBackground([this, scene = slide->scene, head = slide->numbers->origin->site] {
        const QString folder = folderToExplore(scene);
        saveModelOf(scene, folder);
        onGuiThread(
            [this, edit = exploring(folder, *train::runsOf(scene).data, head)] { workspace_.apply(edit); });
        return QString();
    });
}

bool TrainingKeeper::settleUnsavedModel(QWidget* parent) {
    if (!trained_ || saved_)
        return true;
    workspace_.setPlaying(false);
    const Scene scene = *trained_;
    QMessageBox question(QMessageBox::Question, "Attention Lab",
                         i18n("Save the model that you trained, %1?", modelNameFor(scene)),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, parent);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::Save);
    if (const int answer = question.exec(); answer != QMessageBox::Save)
        return answer == QMessageBox::Discard;
    const QString path = askForModelFolder(parent, scene);
    saved_ = !path.isEmpty() && workspace_.attempt([&] { saveModelOf(scene, path); });
    return saved_;
}

} // namespace attnlab
