<?php
// Twig and Smarty. round_trip.py describes what an engine does.

// A value that is true, and has every property, every method and one item.
class Anything implements ArrayAccess, IteratorAggregate, Countable
{
    public function __toString(): string { return '1'; }
    public function __get(string $name): mixed { return $this; }
    public function __call(string $name, array $arguments): mixed { return $this; }
    public function offsetExists(mixed $key): bool { return true; }
    public function offsetGet(mixed $key): mixed { return $this; }
    public function offsetSet(mixed $key, mixed $value): void {}
    public function offsetUnset(mixed $key): void {}
    public function getIterator(): Iterator { return new ArrayIterator([$this]); }
    public function count(): int { return 1; }
}

function folders(): array
{
    return ['.', ...glob('usr/share/*/templates')];
}

// A hook in a message would show in capitals.
if (!function_exists('_gettext')) {
    function _gettext(string $text): string { return strtoupper($text); }
}

function twig(string $path): callable
{
    require_once 'Twig/autoload.php';
    require_once 'PhpMyAdmin/Twig/Extensions/autoload.php';
    static $twig;
    if (!$twig) {
        $twig = new Twig\Environment(new Twig\Loader\FilesystemLoader(folders()));
        PhpMyAdmin\Twig\Extensions\Node\TransNode::$hasContextFunctions = true;
        $twig->addExtension(new PhpMyAdmin\Twig\Extensions\I18nExtension());
        $twig->registerUndefinedFunctionCallback(fn ($name) => new Twig\TwigFunction($name, 'stand_in'));
        $twig->registerUndefinedFilterCallback(fn ($name) => new Twig\TwigFilter($name, 'stand_in'));
    }
    return $twig->load($path)->render(...);
}

function stand_in(mixed ...$arguments): string
{
    return '1';
}

function smarty(string $path): callable
{
    require_once 'smarty4/Smarty.class.php';
    $smarty = new Smarty();
    $smarty->setTemplateDir(folders())->setCompileDir('compiled')->setErrorReporting(0);
    $smarty->registerDefaultPluginHandler(function ($name, $type, $template, &$callback) {
        $callback = 'stand_in';
        return in_array($type, ['function', 'modifier']);
    });
    $smarty->createTemplate($path)->compileTemplateSource();
    return fn ($context) => $smarty->createTemplate($path, $context)->fetch();
}

error_reporting(0);
foreach (file('php://stdin', FILE_IGNORE_NEW_LINES) as $path) {
    try {
        $render = $argv[1]($path);
    } catch (Throwable $error) {
        file_put_contents("$path.error", $error->getMessage());
        continue;
    }
    preg_match_all('/[A-Za-z]\w*/', file_get_contents($path), $names);
    foreach ([[], array_fill_keys($names[0], new Anything())] as $number => $context) {
        try {
            file_put_contents("$path.output$number", $render($context));
        } catch (Throwable) {
            // The template needs real data.
        }
    }
}
