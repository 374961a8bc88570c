<?php
// Writes the settings, the users and the pages into the current folder.
$seed = getcwd();
file_put_contents('conf/local.php', <<<'CONF'
<?php
$conf['title'] = 'Team Wiki';
$conf['license'] = '';
$conf['useacl'] = 1;
$conf['superuser'] = '@admin';
$conf['autopasswd'] = 0;
$conf['updatecheck'] = 0;
$conf['dnslookups'] = 0;
$conf['jquerycdn'] = 0;

CONF);
file_put_contents('conf/local.protected.php', "<?php \$conf['savedir'] = '$seed/data';\n");
file_put_contents('conf/acl.auth.php', "*\t@ALL\t1\n*\t@user\t8\n");
$hash = password_hash('test-password-1', PASSWORD_BCRYPT);
$lines = '';
foreach (['admin' => 'Ada Marsh', 'ben' => 'Ben Okafor', 'clara' => 'Clara Voss', 'dev' => 'Dev Patel'] as $login => $name) {
    $lines .= "$login:$hash:$name:$login@example.test:" . ($login == 'admin' ? 'admin,user' : 'user') . "\n";
}
file_put_contents('conf/users.auth.php', $lines);

define('DOKU_INC', "$argv[1]/");
define('NOSESSION', 1);
require DOKU_INC . 'inc/init.php';
$_SERVER['REMOTE_USER'] = 'admin';
$_SERVER['REMOTE_ADDR'] = '127.0.0.1';
$pages = [
    'start' => "====== Welcome ======\n\n  * [[handbook|Handbook]]\n  * [[contacts|Contacts]]\n  * [[projects:apollo|Apollo]]\n  * [[projects:borealis|Borealis]]\n  * [[ideas|Ideas]]\n",
    'handbook' => "====== Handbook ======\n\n===== Hours =====\n\nThe office opens at nine.\n\n===== Holidays =====\n\nEveryone has 25 days.\n\n===== Expenses =====\n\nKeep your receipts.\n",
    'contacts' => "====== Contacts ======\n\n^ Name ^ Team ^ Room ^\n| Ben Okafor | Sales | 101 |\n| Clara Voss | Design | 204 |\n| Dev Patel | Support | 310 |\n",
    'projects:apollo' => "====== Apollo ======\n\nThe new web shop. The launch is in March.\n",
    'projects:borealis' => "====== Borealis ======\n\nThe warehouse move. The launch is in June.\n",
];
foreach ($pages as $page => $text) {
    saveWikiText($page, $text, 'created');
}
sleep(1); // Revisions are named by the second.
saveWikiText('handbook', str_replace('25 days', '28 days', $pages['handbook']), 'More holidays');
