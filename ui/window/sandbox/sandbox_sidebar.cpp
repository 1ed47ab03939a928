#include "ui/window/sandbox/sandbox_sidebar.h"

#include "ui/library/save_file.h"
#include "ui/window/export/save_dialog.h"
#include "ui/window/import/open_file.h"
#include "ui/window/sandbox/matrix_editor.h"
#include "ui/window/style.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>

#include <numeric>

namespace attnlab {
namespace {

class SandboxSidebar : public QWidget {
public:
    explicit SandboxSidebar(Workspace& workspace) : workspace_(workspace), form_(new QFormLayout(this)) {
        form_->setContentsMargins(0, 0, 6, 0);
        form_->setVerticalSpacing(7);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
        addFileButtons();
        addSwitch("projecting", i18n("Project Q, K and V from X"), &AttendInput::projects,
                  sandbox::setProjecting);
        addSwitch("scaled", i18n("Divide by √dₖ"), &AttendInput::scaled,
                  [](AttendInput& input, bool on) { input.scaled = on; });
        addSwitch("causal", i18n("Causal mask"), &AttendInput::causal,
                  [](AttendInput& input, bool on) { input.causal = on; });
        addTokens();
        addSizes();
        for (const sandbox::MatrixSlot& slot : sandbox::matrixSlots())
            addMatrix(slot);
        connect(&workspace, &Workspace::sceneChanged, this, &SandboxSidebar::follow);
        follow();
    }

private:
    void change(const std::function<void(AttendInput&)>& edit) {
        workspace_.apply(sandbox::change(edit));
        follow(); // A refused edit puts its widget back.
    }

    void follow() {
        if (workspace_.scene().step != sandbox::stepId)
            return;
        try {
            const AttendInput input = sandbox::inputOf(workspace_.scene());
            for (const auto& show : followers_)
                show(input);
        } catch (const Error&) {
            return; // The stage names the fault, and a preset replaces the matrices.
        }
    }

    void addFileButtons() {
        QPushButton* presets = makeMenuButton(i18n("Presets"));
        for (const sandbox::Preset& preset : sandbox::presets())
            presets->menu()->addAction(preset.title, this, [this, preset] {
                workspace_.apply(sandbox::open(parseAttendInput(preset.json)));
            });
        QPushButton* open = makeButton(i18n("Open…"));
        QPushButton* save = makeButton(i18n("Save…"));
        save->setObjectName("save matrices");
        connect(open, &QPushButton::clicked, this, [this] { askAndOpenFile(this, workspace_); });
        connect(save, &QPushButton::clicked, this, [this] {
            const QString path = askWhereToSave(this, "attention", "json");
            if (!path.isEmpty())
                workspace_.runInBackground([path, scene = workspace_.scene()] {
                    saveFile(path, toJson(sandbox::inputOf(scene)));
                    return savedMessage(path);
                });
        });
        auto* row = new QHBoxLayout;
        for (QPushButton* button : {presets, open, save})
            row->addWidget(button);
        form_->addRow(row);
    }

    void addSwitch(const QString& name, const QString& label,
                   const std::function<bool(const AttendInput&)>& get,
                   const std::function<void(AttendInput&, bool)>& set) {
        auto* box = new QCheckBox(label);
        box->setObjectName(name);
        form_->addRow(box);
        connect(box, &QCheckBox::clicked, this,
                [this, set](bool on) { change([&](AttendInput& input) { set(input, on); }); });
        followers_ << [box, get](const AttendInput& input) { box->setChecked(get(input)); };
    }

    void addTokens() {
        auto* field = new QLineEdit;
        field->setObjectName("tokens");
        form_->addRow(i18n("Tokens"), field);
        connect(field, &QLineEdit::editingFinished, this, [this, field] {
            // Leaving the Sandbox takes the focus too, when the next scene is already in place.
            if (!field->isModified() || workspace_.scene().step != sandbox::stepId)
                return;
            change([words = field->text().simplified().split(' ', Qt::SkipEmptyParts)](AttendInput& input) {
                input.tokens.clear();
                for (const QString& word : words)
                    input.tokens.push_back(word.toStdString());
                if (!words.isEmpty())
                    setLength(input, sandbox::Queries,
                              std::max(static_cast<int>(words.size()), lengthOf(input, sandbox::Queries)));
            });
        });
        followers_ << [field](const AttendInput& input) {
            QStringList words;
            for (const std::string& token : input.tokens)
                words << asText(token);
            field->setText(words.join(' '));
        };
    }

    void addSizes() {
        auto* grid = new QGridLayout;
        const auto place = [&](const QString& name, QWidget* widget, int index) {
            QLabel* label = makeLabel(name, "quiet");
            label->setBuddy(widget);
            widget->setAccessibleName(name);
            grid->addWidget(label, index / 3 * 2, index % 3);
            grid->addWidget(widget, index / 3 * 2 + 1, index % 3);
        };
        const QStringList names{i18n("queries"), i18n("keys"), i18n("X width"), i18n("Q, K width"),
                                i18n("V width")};
        for (int index = 0; index < names.size(); ++index) {
            const auto dimension = static_cast<sandbox::Dimension>(index);
            auto* box = new QSpinBox;
            box->setRange(1, 8192);
            box->setKeyboardTracking(false);
            place(names[index], box, index);
            connect(box, &QSpinBox::valueChanged, this, [this, dimension](int length) {
                change([&](AttendInput& input) { setLength(input, dimension, length); });
            });
            followers_ << [box, dimension](const AttendInput& input) {
                const QSignalBlocker quiet(box);
                const int length = lengthOf(input, dimension);
                box->setEnabled(length > 0);
                box->setValue(length > 0 ? length : lengthOf(input, sandbox::Queries));
            };
        }
        auto* heads = new QComboBox;
        heads->setObjectName("heads");
        place(i18n("heads"), heads, 5);
        connect(heads, &QComboBox::textActivated, this, [this](const QString& count) {
            change([&](AttendInput& input) { input.heads = count.toInt(); });
        });
        followers_ << [heads](const AttendInput& input) {
            const int width =
                std::gcd(lengthOf(input, sandbox::KeyWidth), lengthOf(input, sandbox::ValueWidth));
            heads->clear();
            for (int count = 1; count <= width; ++count)
                if (width % count == 0)
                    heads->addItem(asText(count));
            heads->setCurrentText(asText(input.heads));
        };
        form_->addRow(grid);
    }

    void addMatrix(const sandbox::MatrixSlot& slot) {
        auto* label = new QLabel(QString("<b>%1</b>").arg(slot.name), this);
        auto* editor = new MatrixEditor(workspace_, slot);
        form_->addRow(label, editor);
        followers_ << [label, editor](const AttendInput& input) {
            editor->showMatrix(input);
            label->setVisible(editor->rowCount() > 0);
            editor->setVisible(editor->rowCount() > 0);
        };
    }

    Workspace& workspace_;
    QFormLayout* form_;
    QList<std::function<void(const AttendInput&)>> followers_;
};

} // namespace

QWidget* makeSandboxSidebar(Workspace& workspace) {
    auto* scroller = new QScrollArea;
    scroller->setWidget(new SandboxSidebar(workspace));
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setFixedWidth(320);
    return scroller;
}

} // namespace attnlab
