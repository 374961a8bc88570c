<?php
// Adminer for SQLite alone, with a password and no update check.

class OnlySqlite
{
    // The login form would otherwise start at a MySQL server on this computer.
    function loginFormField($name, $heading, $value)
    {
        return $name == 'driver' ? $heading . preg_replace('~<option value="(?!sqlite")[^<]*~', '', $value) : null;
    }
}

function adminer_object()
{
    foreach (['plugin', 'login-password-less', 'version-noverify'] as $name) {
        require_once getenv('ADMINER_DIR') . "/$name.php";
    }
    return new AdminerPlugin([
        new AdminerLoginPasswordLess(password_hash('test-password-1', PASSWORD_BCRYPT, ['cost' => 4])), // hashed on every request
        new AdminerVersionNoverify(),
        new OnlySqlite(),
    ]);
}

require getenv('ADMINER_DIR') . '/adminer.php';
