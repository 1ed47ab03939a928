#include "app/arguments.h"

#include "app/heads_command.h"
#include "app/train_command.h"
#include "ui/words/i18n.h"

#include <CLI/CLI.hpp>
#include <QStringDecoder>

namespace attnlab {

const char* const programVersion = ATTNLAB_VERSION;

namespace {

constexpr int badUsage = 2;
/// No model reads more tokens than this.
constexpr int mostTokensToWrite = 2048;
constexpr int mostTokensInFigure = 40;
constexpr int mostTokensInAnswer = 200;
constexpr const char* chatHelp = "Put the text into the checkpoint's chat template, as a user's turn";

void addLanguageOption(CLI::App& command, Arguments& arguments) {
    command.add_option("--lang", arguments.language, "Language of titles, captions and messages")
        ->check(CLI::IsMember({"en", "zh"}));
}

void addThemeOption(CLI::App& command, Arguments& arguments) {
    command.add_option("--theme", arguments.theme, "Colours")->check(CLI::IsMember({"light", "dark"}));
}

void addModelCommands(CLI::App& app, Arguments& arguments) {
    const char* modelHelp = "A bundled name, a checkpoint folder or a Hugging Face name";
    CLI::App* translate = app.add_subcommand("translate", "Translate by greedy decoding, a line for a line");
    translate->add_option("--model", arguments.model, modelHelp)->required();
    CLI::App* source = translate->add_option_group("source")->require_option(1);
    source->add_option("--text", arguments.text, "A sentence");
    source->add_option("--input", arguments.input,
                       "A UTF-8 file with a sentence a line; - for standard input");

    CLI::App* trace = app.add_subcommand("trace", "Write every attention matrix of one run");
    trace->add_option("--model", arguments.model, modelHelp)->required();
    CLI::App* read = trace->add_option_group("source")->require_option(1);
    CLI::Option* text = read->add_option("--text", arguments.text, "A sentence");
    read->add_option("--image", arguments.image, "A PNG or a JPEG, for a model that reads pictures");
    trace->add_option("--second", arguments.second, "The second text of a pair")->needs(text);
    trace->add_flag("--chat", arguments.chat, chatHelp)->needs(text);
    trace->add_option("--target", arguments.target, "Force the decoder's text");
    trace->add_option("--generate", arguments.generate, "The most tokens to generate")
        ->check(CLI::Range(0, mostTokensToWrite));
    trace->add_option("-o,--output", arguments.output, "A .json or .npz file; standard output if left out");
}

void addMathCommands(CLI::App& app, Arguments& arguments) {
    app.add_subcommand("attend", "Compute attention on your own matrices")
        ->add_option("FILE", arguments.file, "A JSON file with Q, K, V or X, Wq, Wk, Wv")
        ->required();
    CLI::App* positions = app.add_subcommand("positions", "Print the sinusoidal position table");
    positions->add_option("--length", arguments.length, "Positions")->required();
    positions->add_option("--dim", arguments.dim, "Columns")->required();
    positions->add_option("--base", arguments.base, "The base of the wavelengths (10000)");
}

void addExportCommand(CLI::App& app, Arguments& arguments) {
    CLI::App* command = app.add_subcommand("export", "Write a figure, its numbers, or a deck");
    CLI::App* subject = command->add_option_group("subject")->require_option(1);
    subject->add_option("--step", arguments.step, "A lesson's step, as “attnlab steps” lists it");
    subject->add_option("--scene", arguments.scene, "A file that holds what Copy scene gives");
    CLI::Option* view = subject->add_option(
        "--view", arguments.view,
        "stages, heatmap, links, sentence, vectors, compare, changes, panels, heads, ranking, patching, "
        "mean, rollout, words, decoding, beam, lens, labels or picture");
    CLI::Option* lesson =
        subject->add_option("--lesson", arguments.lesson, "A deck of one lesson, or of the course for “all”");
    CLI::Option* lecture =
        subject->add_option("--lecture", arguments.lecture, "A deck of a lecture: .attnlab or .md");
    command->add_option("--model", arguments.model, "The model; for a step, it picks the language pair")
        ->excludes(lecture);
    command->add_option("--text", arguments.text, "The sentence")->excludes(lecture);
    command->add_option("--second", arguments.second, "The second text of a pair")->excludes(lecture);
    command
        ->add_option("--image", arguments.image, "A PNG or a JPEG, for the model or under imported attention")
        ->excludes("--lecture", "--text", "--second");
    command->add_option("--target", arguments.target, "Force the decoder's text")->needs(view);
    command->add_option("--generate", arguments.generate, "The most tokens for a decoder-only model to write")
        ->check(CLI::Range(0, mostTokensInAnswer))
        ->needs(view);
    command->add_flag("--chat", arguments.chat, chatHelp)->needs(view);
    CLI::Option* from =
        command->add_option("--from", arguments.from, "Attention computed elsewhere")->needs(view);
    from->excludes("--model", "--text");
    command->add_option("--tokens", arguments.tokens, "Its tokens, one a line")->needs(from);
    command
        ->add_option("--encoding", arguments.reading.encoding, "Its text's encoding, such as cp1252 or gbk")
        ->needs(from);
    command
        ->add_option("--header", arguments.reading.header, "Whether a table's first row is labels: yes or no")
        ->needs(from);
    command->add_option("--index", arguments.reading.index, "Whether its first column is labels: yes or no")
        ->needs(from);
    command
        ->add_option("--long", arguments.reading.longForm, "Whether it has a line for each pair: yes or no")
        ->needs(from);
    command->add_option("--axes", arguments.axes, "An array's axes, of layer, batch, head, query and key")
        ->needs(from);
    command->add_option("--array", arguments.array, "Which of the file's arrays")->needs(from);
    command->add_option("--batch", arguments.batch, "Which of the batch, from 0")->needs(from);
    command->add_option("--kind", arguments.kind, "Which attention")
        ->check(CLI::IsMember({"encoder", "decoder", "cross"}))
        ->needs(view);
    command->add_option("--layer", arguments.layer, "From 0")->needs(view);
    command->add_option("--head", arguments.head, "From 0")->needs(view);
    command->add_option("--stage", arguments.stage, "What a heatmap shows: weights, scores, products…")
        ->needs(view);
    command->add_option("--query", arguments.query, "The token of “picture”, “labels” or “words”, from 0")
        ->needs(view);
    command->add_option("--overlay", arguments.overlay, "What “picture” shows")
        ->check(CLI::IsMember({"head", "mean", "rollout"}))
        ->needs(view);
    addWordsOptions(*command, arguments.words);
    addFigureOptions(*command, arguments.figure);
    command->add_option("--width", arguments.width, "Such as 1920px or 85mm");
    command->add_option("--dpi", arguments.dpi, "Dots per inch")->check(CLI::Range(18, 4800));
    command
        ->add_option(
            "-o,--output", arguments.output,
            "A .png, .svg, .pdf, .csv or .npy file; for a deck, .pdf, .pptx, .html, .gif or a folder")
        ->required();
    command->add_flag("--no-title", arguments.noTitle, "Leave out the title");
    command->add_flag("--no-caption", arguments.noCaption, "Leave out the caption");
    command->add_option("--title", arguments.title, "Your own title for one figure")
        ->excludes(lesson, lecture)
        ->excludes("--no-title");
    command->add_flag("--notes", arguments.notes, "In a PDF, put the notes under each slide");
    addQuestionOptions(*command, arguments);
    addLanguageOption(*command, arguments);
    addThemeOption(*command, arguments);
}

bool isUtf8(const std::string& bytes) {
    QStringDecoder decoder(QStringDecoder::Utf8, QStringDecoder::Flag::Stateless);
    const QString text = decoder(QByteArray::fromStdString(bytes));
    return !decoder.hasError();
}

void noteGivenOptions(const CLI::App& command, Arguments& arguments) {
    for (const CLI::Option* option : command.get_options())
        if (option->count() > 0 &&
            !arguments.given.emplace(option->get_name(), option->results().back()).second)
            throw CLI::ValidationError(option->get_name(),
                                       "it is given both before and after the subcommand");
    for (const CLI::App* inner : command.get_subcommands([](const CLI::App*) { return true; }))
        noteGivenOptions(*inner, arguments);
}

/// The window's own arguments are parsed before any subcommand, which would not read them.
void refuseWindowOptions(const CLI::App& app, const std::string& command) {
    if (app.count("FILE") > 0)
        throw CLI::ValidationError("FILE", "a file opens in the window, and can’t come before " + command);
    if (app.count("--theme") > 0 && command != "export")
        throw CLI::ValidationError("--theme", command + " draws nothing");
}

} // namespace

std::variant<Arguments, int> parseArguments(int argc, char** argv) {
    Arguments arguments;
    CLI::App app("Attention Lab: teach and study attention. With no subcommand, opens the window.",
                 "attnlab");
    app.set_version_flag("--version", std::string("attnlab ") + programVersion);
    app.require_subcommand(0, 1);
    app.add_option("FILE", arguments.file,
                   "A lecture, a checkpoint folder, an array, a picture or an attend file to open")
        ->check(CLI::ExistingPath);
    addLanguageOption(app, arguments);
    addThemeOption(app, arguments);
    app.add_subcommand("models", "List the available models");
    addLanguageOption(*app.add_subcommand("steps", "List the course's steps"), arguments);
    CLI::App* controls = app.add_subcommand("controls", "List the controls that a scene can set");
    controls->add_option("STEP", arguments.step, "Only those of this step's lesson");
    addLanguageOption(*controls, arguments);
    addModelCommands(app, arguments);
    addLanguageOption(addHeadsCommand(app, arguments), arguments);
    addMathCommands(app, arguments);
    addExportCommand(app, arguments);
    addLanguageOption(addExercisesCommand(app, arguments), arguments);
    addLanguageOption(addTrainCommand(app, arguments), arguments);
    try {
        app.parse(argc, argv);
        if (!app.get_subcommands().empty()) {
            arguments.command = app.get_subcommands().front()->get_name();
            refuseWindowOptions(app, arguments.command);
        }
        if (arguments.command == "export" && !arguments.chat && arguments.generate > mostTokensInFigure)
            throw CLI::ValidationError("--generate", "it is at most 40, or 200 with --chat");
        noteGivenOptions(app, arguments);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : badUsage;
    }
    return arguments;
}

void requireReadableValues(const Arguments& arguments) {
    for (const auto& [name, value] : arguments.given) {
        // A model says itself that a sentence is empty, and a trace can be forced to write nothing.
        if (value.empty() && name != "--text" && !(name == "--target" && arguments.command == "trace"))
            throw Error("The value of %1 is empty.", name);
        if (!isUtf8(value))
            throw Error("The value of %1, “%2”, is not UTF-8. Rename the file, or convert the text.", name,
                        asText(value));
    }
}

} // namespace attnlab
