#pragma once

#include "core/model/model.h"
#include "ui/figures/colour_scale.h"
#include "ui/figures/layout/links.h"
#include "ui/library/languages.h"
#include "ui/page/progress.h"
#include "ui/page/slide.h"
#include "ui/page/step.h"
#include "ui/page/writing.h"
#include "ui/scene/controls.h"

namespace attnlab {

constexpr QSizeF slideSize(1280, 720);
constexpr QSizeF squarerSlideSize(1024, 768);

/// How a Scene is to look: its page's shape, and which parts the page has.
struct PageSetup {
    const Theme* theme = &lightTheme();
    QSizeF size = slideSize;
    double textScale = 1; ///< Title and caption follow it; a picture's text does as far as it has room.
    bool title = true;
    bool titleApart = false; ///< The title is set outside the figure, which keeps what stands beside it.
    bool caption = true;
    bool footer = true;
    bool notices = true;
    bool inspector = true; ///< The arithmetic of a pinned cell, where a view draws it in the figure.
    bool onScreen = false; ///< Explore's views then keep to `size` and give hints; exports grow to fit.
    std::function<void(const Writing&)> onWriting; ///< Called on the step's thread. May be empty.
    /// Asked there before each piece of a long job: false draws what there is. If empty, jobs run to their
    /// end.
    std::function<bool(const Progress&)> onProgress;
};

inline const Integer inspectedNumber{everyChapter, "inspected", Scope::Step,
                                     I18N_NOOP("The number whose arithmetic is shown, if it is no model’s")};

/// What only the step knows about a slider.
struct SliderOptions {
    std::optional<double> high;    ///< Narrows the declared range.
    std::optional<double> initial; ///< This and the label replace the declared ones.
    QString label;
    bool walked = false;    ///< See Control::walked. Next enters at its low end; `initial` is for exports.
    bool resettable = true; ///< False for one that only chooses what to look at.
    bool counted = false;   ///< Its value reads "3 of 7".
    std::function<QString(double value)> readout;
};

struct ChoiceOptions {
    std::optional<int> count; ///< Offers only the first few.
    const char* initial = nullptr;
    QStringList labels; ///< For options whose labels are known only now; in the declared order.
};

/// The figure that a step draws on, and its way to everything else: models, controls and words.
/// A step is a pure function of the Scene: it runs in the background, from scratch, after every change.
class Page : public Figure {
public:
    Page(const Scene& scene, const PageSetup& setup, QString title, StopRequested stop);

    const Scene& scene() const { return slide_.scene; }
    const PageSetup& setup() const { return setup_; }
    bool isNarrow() const { return frame.width() < 900; }
    /// The room between title and caption.
    QRectF stage() const;
    /// Makes the figure larger or smaller than the PageSetup's size. Call it before drawing.
    void resizeStage(QSizeF size);
    /// Gives the caption's room to the stage. Call it before drawing.
    void omitCaption() { hasCaption_ = false; }

    // A lesson's picture, which lays itself out once the step has returned.

    void show(Node picture) { picture_ = std::move(picture); }
    void add(Link link) { links_.push_back(std::move(link)); }
    /// Says where in the course and in the model the page is.
    void locate(QString lesson, ModelParts about);
    /// What can be clicked, dragged or typed. Shown on screen only.
    void setHint(const QString& hint) { hint_ = hint; }

    // Sources. Runs are remembered, so asking again costs nothing.

    const LanguagePack& pack() const { return languagePack(scene().pair); }
    /// The bundled model of the scene's language pair.
    ModelPtr model(Architecture architecture) const;
    /// Runs it on the scene's sentence.
    TracePtr run(Architecture architecture, const Intervention& whatIf = {});
    /// Credits the model in the footer, and badges the figure if the request has a what-if.
    TracePtr run(const ModelPtr& model, const Request& request);
    /// One matrix of any trace, labelled, masked and pinnable.
    Table table(const TracePtr& trace, Site site);
    /// Its index among the slide's traces, for a Pin. A new one takes the first free name of the step's
    /// Sources, unless it is given one: name them before making their tables, and any order will do.
    int sourceOf(const TracePtr& trace, const char* name = nullptr);
    const TracePtr& traceAt(int source) const { return slide_.traces.at(source); }
    const StopRequested& stop() const { return stop_; }

    // Controls. Each call asks for a widget and returns its value, which is always in range.
    // They are declared in the controls.h beside the step; another chapter's is a logic_error.

    int control(const Integer& slider, const SliderOptions& options = {});
    double control(const Real& slider, const SliderOptions& options = {});
    bool control(const Toggle& toggle);
    Chosen control(const Choice& choice, const ChoiceOptions& options = {});
    QString control(const TextField& field, const QString& initial = {}, const QString& label = {});
    /// A value with no widget, which hotspots set and Reset clears. Empty until they do.
    template <std::derived_from<Declaration> Handle>
    auto value(const Handle& handle) {
        value(handle.name);
        return handle.in(scene());
    }
    /// The same for a setting of a menu, which Reset leaves alone.
    template <std::derived_from<Declaration> Handle>
    auto setting(const Handle& handle) {
        slide_.followed << handle.name;
        return handle.in(scene());
    }
    /// The same for an index below `count`.
    int index(const Integer& handle, int count, int initial) { return index(handle.name, count, initial); }
    /// Hand-made numbers that can be edited in place, wherever the table is drawn.
    Table editable(const EditedCells& cells, const Matrix& initial) { return editable(cells.name, initial); }
    void button(const QString& label, Edit press);
    /// For one that has a `store` of its own.
    void addControl(Control control) { slide_.controls << std::move(control); }
    QList<MenuItem>& displayMenu() { return slide_.displayMenu; }
    QList<MenuItem>& whatIfMenu() { return slide_.whatIfMenu; }

    // Words, already translated.

    void setTitle(const QString& title) { slide_.title = title; }
    /// At most two lines.
    void setCaption(const QString& caption) { slide_.caption = caption; }
    void setNotes(const QString& notes) { slide_.notes = notes; }
    /// Adds to the footer: where numbers that are no model's come from, or that vectors are shortened.
    void addFootnote(const QString& note);
    /// Puts a colour bar in the footer: for a scale that several strips share.
    void setLegend(const ColourScale& scale) { legend_ = scale; }
    /// For a question to the room, which the title asks. The caption shows `prompt`, then the answer at
    /// the next key press. Returns whether it is revealed.
    bool ask(const QString& prompt, const QString& answer);
    /// One that is said already is not said again.
    void addNotice(Notice notice);
    void setNumbers(Table numbers) { slide_.numbers = std::move(numbers); }
    void setHead(Head head) { slide_.head = head; }
    void setNavigator(Figure navigator) { slide_.navigator = std::move(navigator); }

    /// Adds title, caption and footer. A lecturer's `ownTitle` replaces the step's.
    Slide finish(const QString& ownTitle = {}) &&;

private:
    // What the typed calls are built on.
    double realSlider(const QString& name, const QString& label, double low, double high, double step,
                      double initial, const SliderOptions& options);
    bool toggle(const QString& name, const QString& label, bool initial = false);
    int choice(const QString& name, const QString& label, const QStringList& choices, int initial = 0);
    QString field(const QString& name, const QString& label, const QString& initial);
    QJsonValue value(const QString& name);
    int index(const QString& name, int count, int initial);
    Table editable(const QString& name, const Matrix& initial);

    QMarginsF margins() const;
    double drawNotices(double top);
    QString footerText() const;
    void drawFooter(const QRectF& line);
    void drawAroundStage(bool retitled);

    void drawPicture();
    void offerWorkings();

    Slide slide_;
    Node picture_;
    std::vector<Link> links_;
    QString lesson_;
    ModelParts about_;
    QString hint_;
    PageSetup setup_;
    StopRequested stop_;
    QString replacedTitle_;
    QStringList models_;
    QStringList footnotes_;
    std::optional<ColourScale> legend_;
    bool changed_ = false;
    bool hasCaption_ = true;
};

} // namespace attnlab
