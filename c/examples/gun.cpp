// Runs the Gosper gun a billion generations, with progress, and asks what it emits.
//
//     c++ -std=c++17 gun.cpp $(pkg-config --cflags --libs hashlife) -o gun

#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>

#include <hashlife.h>

// Calls a function of the library, and throws its message if it fails.
template <class Function, class... Arguments>
void call(Function function, Arguments... arguments) {
    hashlife_message message;
    if (function(arguments..., &message) != HASHLIFE_OK) throw std::runtime_error(message.text);
}

// The handle that a function gives, with its owner.
template <class Handle, class Function, class... Arguments>
std::shared_ptr<Handle> make(hashlife_status (*free)(Handle *), Function function, Arguments... arguments) {
    Handle *handle;
    call(function, arguments..., &handle);
    return {handle, free};
}

// The text that a function gives, however long.
template <class Function, class... Arguments>
std::string text(Function function, Arguments... arguments) {
    size_t length = 0;
    function(arguments..., nullptr, 0, &length, nullptr);
    std::string result(length, '\0');
    call(function, arguments..., result.data(), length + 1, nullptr);
    return result;
}

int main() try {
    auto engine = make(hashlife_engine_free, hashlife_engine_new, size_t{256} << 20, 0, "auto");
    auto gun = make(hashlife_pattern_free, hashlife_named, engine.get(), "gosper-gun", nullptr);

    double done = 0;
    auto note = [](double fraction, void *context) {
        *static_cast<double *>(context) = fraction;
        return true;
    };
    auto control = make(hashlife_control_free, hashlife_control_new, +note, &done);
    auto later = make(hashlife_pattern_free, hashlife_advance, gun.get(), "1e9", control.get());
    std::cout << 100 * done << "% done, population " << text(hashlife_population, later.get()) << '\n';

    auto report = make(hashlife_report_free, hashlife_identify, gun.get(), 10'000, 0, false, nullptr);
    std::cout << "one " << text(hashlife_report_key, report.get(), "/growth/emits", 0) << " every "
              << text(hashlife_report_get, report.get(), "/growth/period") << " generations\n";
} catch (const std::exception &error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
