#include "app/commands.h"
#include "app/heads_command.h"
#include "app/train_command.h"
#include "core/math/kernels/memory.h"
#include "ui/library/models.h"
#include "ui/words/i18n.h"

#include <QApplication>
#include <QFileInfo>
#include <QLoggingCategory>

#include <csignal>
#include <iostream>
#include <map>

namespace attnlab {
namespace {

bool hasDisplay() {
#if defined(Q_OS_UNIX) && !defined(Q_OS_MACOS)
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

/// Starts no more of Qt than the command needs, and never touches a display for a subcommand.
std::unique_ptr<QCoreApplication> startQt(const Arguments& arguments, int& argc, char** argv) {
    if (arguments.command == "export" || arguments.command == "exercises") {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qunsetenv("QT_QPA_PLATFORMTHEME");
        // Qt looks for a desktop session's folder, and complains on a server that has none.
        QLoggingCategory::setFilterRules("default.warning=false");
        return std::make_unique<QApplication>(argc, argv);
    }
    if (arguments.command.empty() && hasDisplay())
        return std::make_unique<QApplication>(argc, argv);
    return std::make_unique<QCoreApplication>(argc, argv);
}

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
#ifdef SIGXFSZ
    // A write past “ulimit -f” then fails as on a full disk, and is cleaned up.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    const std::variant<Arguments, int> parsed = parseArguments(argc, argv);
    if (const int* status = std::get_if<int>(&parsed))
        return *status;
    const auto& arguments = std::get<Arguments>(parsed);
    if (arguments.command != "translate") // Whose matrices are small.
        kernels::keepFreedMemory();

    // Qt gets none of the arguments: it would take a sentence such as "-style" for its own.
    int qtArgc = 1;
    const std::unique_ptr<QCoreApplication> application = startQt(arguments, qtArgc, argv);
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
        return 1;
    }
}
