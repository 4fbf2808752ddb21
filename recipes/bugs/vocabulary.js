// Model-labelled lists of what means the same, and what does not.

const groups = (list) =>
  list
    .trim()
    .split(/\s*[;\n]\s*/)
    .map((group) => group.split("|"));

export const SAME_CAPTIONS = groups(`
  Login|Log in|Sign in; Logout|Log out|Sign out; Register|Sign up|Create account
  Register Account|Create account; Save|Save changes; Delete|Remove; Search|Find; Edit|Modify
  Next|Next page; Previous|Previous page; Send|Send message; Send Message|Send; Close|Dismiss
  Contact|Contact us; About|About us; Home|Home page; Profile|My profile; Compose|New message
  Tell Me More|Learn more; Read More|Continue reading; Forgot Password?|Forgot your password?
  I forgot my password|Forgot password?; Execute|Run; Run SQL|Execute SQL; Create|Add new
  Try it out|Try it; Authorize|Authorise; Generate Report|Create report; Upload|Upload file
  Clear completed|Remove completed; Settings|Preferences; Services|Our services; Team|Our team
  Show all details|Expand all details; Hide all details|Collapse all details; View|Show
  Save and add another|Save and create another; Save and Continue Editing|Save and keep editing
  Email address|E-mail; Email|E-mail address; Phone Number|Telephone number; Town|City
  Sichern|Speichern; Hinzufügen|Neu anlegen; Ändern|Bearbeiten; Abmelden|Ausloggen
  Passwort ändern|Kennwort ändern; Passwort|Kennwort; Benutzername|Nutzername; Weiter|Nächste Seite
  Sichern und neu hinzufügen|Speichern und weiteren anlegen; Zurück|Vorherige Seite
  Sichern und weiter bearbeiten|Speichern und weiter bearbeiten; Website anzeigen|Zur Website
  Enregistrer|Sauvegarder; Déconnexion|Se déconnecter; Supprimer|Effacer; Modifier|Éditer
  Enregistrer et ajouter un nouveau|Sauvegarder et en créer un autre; Accueil|Page d’accueil
  Voir le site|Afficher le site; Rechercher|Chercher; Suivant|Page suivante
  Buscar|Búsqueda; Añadir usuario|Agregar usuario; Cerrar sesión|Salir; Ir|Ejecutar
  Ver el sitio|Ver sitio web; Cambiar contraseña|Modificar contraseña; Añadir|Agregar
  Alterar minha senha|Mudar minha senha; Senha antiga|Senha atual; Encerrar sessão|Sair
  Сохранить|Сохранить изменения; Выйти|Выход; Изменить пароль|Сменить пароль; Фамилия|Ваша фамилия
  История|История изменений; Адрес электронной почты|Электронная почта; Удалить|Удалить запись
  検索|検索する; ユーザー を追加|新規ユーザー; ログアウト|サインアウト; パスワードの変更|パスワードを変更する; 実行|実行する
  保存|保存更改; 注销|退出登录; 修改密码|更改密码; 保存并继续编辑|保存后继续编辑; 查看站点|查看网站; 搜索|查找
  保存并增加另一个|保存并新增; 首页|主页`);

/** Captions that say too little to differ from another for certain. */
export const VAGUE_CAPTION =
  /^(submit|ok|go!?|send|apply|action|link|more|[\W\d]*)$|^\.|button|toggle|default|primary|success|info|warning|danger/i;

export const SAME_NAME_PARTS = groups(`
  btn|button; nav|menu; sidebar|sidenav; card|panel; item|entry; header|head; title|heading
  input|field; link|anchor; wrapper|container; content|body; toggle|toggler; list|items; img|image
  login|signin; delete|remove; search|find; email|mail; password|passwd; message|msg; table|grid`);

export const SAME_STATES = {
  active: ["is-active", "current", "selected", "is-current"],
  selected: ["is-selected", "active"],
  current: ["is-current", "active"],
  open: ["is-open", "show", "expanded"],
  show: ["is-open", "open"],
  collapsed: ["is-collapsed", "closed"],
  disabled: ["is-disabled"],
  completed: ["is-completed", "done"],
  checked: ["is-checked"],
};

/** Icons that stand for different things, each with the words of the icons that are like it. */
export const ICON_MEANINGS = {
  trash: /trash|remove|times|close|eraser|minus|ban|xmark/,
  download: /download|save|down|export|floppy|file/,
  lock: /lock|key|shield/,
  print: /print/,
  star: /star|heart|bookmark|thumbs/,
  pause: /pause|stop/,
  upload: /up|import/,
  copy: /copy|clone|file|clipboard/,
  envelope: /envelope|mail|comment|inbox|plane|send/,
  search: /search|magnif|zoom|eye|filter/,
};

/** Bootstrap 3 and 4 to 5, and Font Awesome 4 and 5 to 6. */
export const MIGRATED_CLASSES = new Map(
  groups(`
  btn-default|btn-secondary; btn-block|w-100; form-group|mb-3; control-label|form-label
  input-group-addon|input-group-text; help-block|form-text; panel|card; panel-body|card-body
  panel-heading|card-header; panel-title|card-title; box|card; box-body|card-body
  box-header|card-header; box-title|card-title; box-footer|card-footer; box-tools|card-tools
  btn-box-tool|btn-tool; label|badge; label-success|text-bg-success; label-danger|text-bg-danger
  label-warning|text-bg-warning; label-info|text-bg-info; label-primary|text-bg-primary
  badge-success|text-bg-success; badge-danger|text-bg-danger; badge-warning|text-bg-warning
  badge-pill|rounded-pill; close|btn-close; custom-select|form-select; custom-control|form-check
  custom-control-input|form-check-input; custom-control-label|form-check-label; in|show
  sr-only|visually-hidden; pull-right|float-end; pull-left|float-start; float-right|float-end
  navbar-toggle|navbar-toggler; navbar-right|ms-auto; ml-auto|ms-auto; mr-auto|me-auto
  text-right|text-end; font-weight-bold|fw-bold; dropdown-menu-right|dropdown-menu-end
  img-responsive|img-fluid; img-circle|rounded-circle; btn-xs|btn-sm; table-condensed|table-sm
  fa|fa-solid; fas|fa-solid; far|fa-regular; fab|fa-brands; fa-times|fa-xmark; fa-cog|fa-gear
  fa-search|fa-magnifying-glass; fa-gears|fa-cogs; fa-trash-o|fa-trash-can; fa-home|fa-house
  fa-edit|fa-pen-to-square; fa-refresh|fa-arrows-rotate; fa-envelope-o|fa-envelope
  fa-bell-o|fa-bell; fa-flag-o|fa-flag; fa-dashboard|fa-gauge; fa-tachometer-alt|fa-gauge-high
  fa-sign-out|fa-right-from-bracket; fa-ellipsis-v|fa-ellipsis-vertical; fa-close|fa-xmark
  fa-shopping-cart|fa-cart-shopping; fa-info-circle|fa-circle-info; fa-save|fa-floppy-disk
  fa-exclamation-triangle|fa-triangle-exclamation; fa-external-link|fa-up-right-from-square`),
);

export const OTHER_NAMES = [
  "Marta Silva",
  "Kenji Mori",
  "Olga Petrova",
  "Tariq Hassan",
  "Lena Vogt",
];
