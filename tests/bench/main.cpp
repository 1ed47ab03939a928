// The C++ side of run.py: times one kind of work, and prints the result as JSON.

#include "core/math/kernels/memory.h"
#include "tests/bench/bench.h"
#include "tests/bench/timed_application.h"
#include "ui/words/i18n.h"

#include <QJsonDocument>

#include <iostream>
#include <map>

int main(int argc, char** argv) {
    using namespace attnlab::bench;
    attnlab::kernels::keepFreedMemory();
    const TimedApplication application(argc, argv);
    const std::map<QString, QJsonObject (*)(const QStringList&)> commands{
        {"machine", measureMachine},    {"generate", timeGeneration}, {"trace", timeTrace},
        {"translate", timeTranslation}, {"heads", timeHeads},         {"links", timeLinks},
        {"course", timeCourse},         {"explore", timeExploring},   {"train", timeTraining},
        {"patching", timePatching},     {"append", timeAppending}};
    const QStringList arguments = QApplication::arguments().mid(1);
    if (!commands.contains(arguments.value(0))) {
        std::cerr << "This program is run by scripts/benchmark.\n";
        return 2;
    }
    try {
        std::cout << QJsonDocument(commands.at(arguments[0])(arguments.mid(1))).toJson().constData();
    } catch (const std::exception& failure) {
        std::cerr << attnlab::describe(failure).toStdString() << '\n';
        return 1;
    }
}
