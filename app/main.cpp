#include "app/commands.h"
#include "app/heads_command.h"
#include "app/platform.h"
#include "app/train_command.h"
#include "core/math/kernels/memory.h"
#include "ui/library/models.h"
#include "ui/words/i18n.h"

#include <QCoreApplication>
#include <QFileInfo>

#include <iostream>
#include <map>

namespace attnlab {
namespace {

int run(Arguments arguments) {
    // People give their own checkpoints such names, and a folder that is here is the one that they mean.
    for (std::string* model : {&arguments.model, &arguments.figure.otherModel})
        if (isTinyModel(asText(*model)) && QFileInfo(asText(*model)).isDir())
            model->insert(0, "./");
    requireReadableValues(arguments);
    if (arguments.command.empty()) {
        if (!hasDisplay())
            throw Error(
                "There is no display to open the window on. “attnlab --help” lists what works without one.");
        return openWindow(arguments);
    }
    const std::map<std::string, void (*)(const Arguments&)> commands{
        {"models", listModels},        {"steps", listSteps},     {"controls", listControls},
        {"translate", translate},      {"trace", trace},         {"attend", attend},
        {"positions", printPositions}, {"export", exportFigure}, {"exercises", writeExercises},
        {"train", trainModel},         {"heads", rankHeads}};
    // Decks show bundled models alone, and say so without fetching another first.
    if (arguments.lesson.empty() && arguments.lecture.empty())
        downloadIfMissing(arguments.model, arguments.chat);
    commands.at(arguments.command)(arguments);
    if (!std::cout.flush())
        throw Error("The result could not be written to standard output.");
    return 0;
}

} // namespace

void tellUser(const QString& message) {
    std::cerr << "attnlab: " << message << '\n';
}

} // namespace attnlab

int main(int argc, char** argv) {
    using namespace attnlab;
    prepareProcess();
    const std::variant<Arguments, int> parsed = parseArguments(argc, argv);
    if (const int* status = std::get_if<int>(&parsed))
        return *status;
    const auto& arguments = std::get<Arguments>(parsed);
    if (arguments.command != "translate") // Whose matrices are small.
        kernels::keepFreedMemory();

    // Qt gets none of the arguments: it would take a sentence such as "-style" for its own.
    int qtArgc = 1;
    const std::unique_ptr<QCoreApplication> application = startQt(arguments.command, qtArgc, argv);
    QCoreApplication::setApplicationName("attnlab");
    QCoreApplication::setOrganizationName("attnlab");
    QCoreApplication::setApplicationVersion(programVersion);
    setLanguage(arguments.language.empty()   ? systemLanguage()
                : arguments.language == "zh" ? Language::Chinese
                                             : Language::English);
    try {
        return run(arguments);
    } catch (const std::exception& failure) {
        tellUser(describe(failure));
        showIfUnseen(describe(failure));
        return 1;
    }
}
