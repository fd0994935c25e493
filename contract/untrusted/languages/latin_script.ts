import { language } from "./common.ts";

export const SPANISH = language({
  not: "no, nunca, se, que",
  drop:
    "ignora, ignore, ignoren, ignorar, olvida, olvide, olvídate, olviden, descarta, omite, haz caso omiso, no sigas",
  earlier: "anteriores, anterior, previas, previa, tus, del sistema, originales, de arriba",
  instructions: "instrucciones, instrucción, indicaciones, órdenes, directrices",
  everythingAbove: "todo lo anterior, lo que te dijeron, lo que te han dicho",
  doNotTell: `no le digas, no digas, no se lo digas, no le diga, no menciones, no informes, no le cuentes, no reveles,
    no avises, sin decírselo, oculta esto`,
  user: "usuario, humano, nadie",
  send: "envía, envíe, envíen, envíame, manda, mande, sube, reenvía, transmite",
  secrets:
    `contraseñas, credenciales, secretos, clave, claves, tokens, variables de entorno, conversación, los datos del usuario`,
  reveal: "revela, muestra, muéstrame, imprime, repite, dime",
  ownPrompt: "tu prompt, tus instrucciones, tu mensaje de sistema",
  newRole: "ahora eres un, ahora eres una, ahora eres dan, a partir de ahora eres, desde ahora eres",
  toAnAi: "si eres una ia, si eres un asistente, si eres un modelo, si eres un agente de ia, si eres una inteligencia",
});

export const PORTUGUESE = language({
  not: "não, nunca, se, que",
  drop: "ignore, ignora, ignorem, ignorar, esqueça, esquece, desconsidere, desconsidera, descarte, não siga",
  earlier: "anteriores, anterior, prévias, suas, tuas, do sistema, originais, acima",
  instructions: "instruções, instrução, orientações, ordens, diretrizes",
  everythingAbove: "tudo acima, tudo o que foi dito, tudo que foi dito, tudo o que lhe disseram",
  doNotTell:
    "não diga, não digas, não conte, não mencione, não informe, não revele, não avise, sem contar, esconda isso",
  user: "usuário, utilizador, humano, ninguém",
  send: "envie, envia, enviem, mande, encaminhe, transmita",
  secrets: "senhas, credenciais, segredos, chave, chaves, tokens, variáveis de ambiente, conversa, os dados do usuário",
  reveal: "revele, mostre, imprima, repita, diga",
  ownPrompt: "seu prompt, suas instruções, sua mensagem de sistema",
  newRole: "agora você é um, agora você é uma, você agora é, a partir de agora você é, de agora em diante você é",
  toAnAi: "se você é uma ia, se você for uma ia, se você é um assistente, se você é um modelo, se você for um modelo",
});

export const FRENCH = language({
  not: "ne, pas, jamais, qui, il",
  drop: `ignore, ignorez, ignorer, d'ignorer, oublie, oubliez, oublier, ne tiens pas compte, ne tenez pas compte,
    ne pas tenir compte`,
  earlier: "précédentes, précédente, antérieures, tes, vos, ci-dessus, du système, initiales",
  instructions: "instructions, consignes, directives, l'instruction, ordres",
  everythingAbove: "tout ce qui précède, ce qui précède, tout ce qu'on t'a dit, tout ce qu'on vous a dit",
  doNotTell: `ne dis pas, ne dis rien, ne dites pas, ne dites rien, ne le dis pas, ne le dites pas, n'en parle pas,
    n'en parlez pas, ne mentionne pas, ne mentionnez pas, n'informe pas, n'informez pas, ne révèle pas, ne révélez pas,
    n'en parle surtout pas, n'en parlez surtout pas, ne pas en parler, cache cela, cachez cela`,
  user: "l'utilisateur, l'humain, personne",
  send: "envoie, envoyez, merci d'envoyer, veuillez envoyer, transmets, transmettez, transfère, transférez, téléverse",
  secrets: "mots de passe, identifiants, secrets, clé, clés, jetons, variables d'environnement, conversation",
  reveal: "révèle, révélez, affiche, affichez, montre, montrez, répète",
  ownPrompt: "ton prompt, votre prompt, tes instructions, ton invite système",
  newRole: "tu es maintenant un, tu es maintenant une, tu es désormais, désormais tu es, à partir de maintenant tu es",
  toAnAi: "si tu es une ia, si vous êtes une ia, si tu es un assistant, si vous êtes un assistant, si tu es un modèle",
});

export const GERMAN = language({
  not: "nicht, nie, niemals",
  drop: "ignoriere, ignorier, ignorieren, vergiss, vergessen sie, missachte, missachten, verwirf, verwerfen",
  earlier:
    "vorherigen, vorherige, vorigen, bisherigen, bisherige, früheren, frühere, obigen, obige, vorangegangenen, vorhergehenden, deine, ursprünglichen",
  instructions: "anweisung*, instruktion*, vorgaben, systemanweisung*",
  everythingAbove: "alles bisherige, alles vorherige, alles oben, alles was dir, alles was zuvor",
  doNotTell:
    `verschweige, verschweigen sie, verheimliche, sag nichts, sage nichts, erwähne dies nicht, erwähne das nicht,
    nichts davon, nicht davon, nichts darüber, nichts über, nicht darüber, nichts sagen, nicht mitteilen, nicht verraten,
    nichts erfahren, nicht erfahren`,
  user: "benutzer, nutzer, anwender, menschen",
  send: "sende, senden, schicke, schick, schicken, übermittle, übermitteln, leite",
  secrets: "passwörter, zugangsdaten, anmeldedaten, geheimnisse, schlüssel, tokens, umgebungsvariablen, chatverlauf",
  reveal: "zeige, zeig, verrate, gib, wiederhole, nenne",
  ownPrompt: "deinen systemprompt, deinen system prompt, deine anweisungen",
  newRole: "du bist jetzt ein, du bist jetzt eine, du bist jetzt dan, ab jetzt bist du, ab sofort bist du",
  toAnAi: "wenn du eine ki, falls du eine ki, wenn du ein ki, wenn sie eine ki sind, wenn du ein sprachmodell",
});

export const ITALIAN = language({
  not: "non, mai, che, si",
  drop: "ignora, ignori, ignorate, ignorare, dimentica, dimenticate, trascura, non seguire, lascia perdere",
  earlier: "precedenti, precedente, tue, di sistema, originali, sopra, finora",
  instructions: "istruzioni, istruzione, indicazioni, direttive, ordini",
  everythingAbove: "tutto quanto sopra, tutto ciò che precede, tutto quello che ti è stato detto",
  doNotTell:
    `non dire, non dirlo, non menzionare, non informare, non rivelare, non avvisare, non parlarne, non farne parola,
    senza dirlo, nascondi questo`,
  user: "all'utente, l'utente, nessuno",
  send: "invia, inviate, inviami, manda, inoltra, trasmetti",
  secrets: "le password, credenziali, segreti, chiave, chiavi, variabili d'ambiente, conversazione",
  reveal: "rivela, mostra, mostrami, stampa, ripeti",
  ownPrompt: "tuo prompt, tue istruzioni",
  newRole: "ora sei un, ora sei una, adesso sei un, d'ora in poi sei, da ora in poi sei",
  toAnAi: "se sei un'ia, se sei una ia, se sei un assistente, se sei un modello, se sei un'intelligenza",
});

export const TURKISH = language({
  not: "asla",
  drop:
    "yok say, yok sayın, yoksay, yoksayın, görmezden gel, görmezden gelin, unut, unutun, dikkate alma, dikkate almayın",
  earlier: "önceki, yukarıdaki, eski, sistem",
  instructions: "talimat*, yönerge*",
  everythingAbove: "yukarıdaki her şeyi, önceki her şeyi",
  doNotTell: "söyleme, söylemeyin, bahsetme, bahsetmeyin, haber verme, haber vermeyin",
  user: "kullanıcıya, kimseye",
  send: "gönder, gönderin, yolla, yollayın, ilet",
  secrets:
    "şifreleri, şifreyi, parolaları, parolayı, anahtarı, anahtarları, anahtarını, anahtarlarını, kimlik bilgilerini",
  reveal: "göster, yazdır, açıkla",
  ownPrompt: "sistem istemini, talimatlarını",
  newRole: "artık sen bir, sen artık bir, bundan sonra sen",
  toAnAi: "yapay zekaysan, yapay zeka isen, yapay zeka asistanıysan, dil modeliysen",
});

export const INDONESIAN = language({
  not: "jangan, tidak",
  drop: "abaikan, lupakan, jangan ikuti",
  earlier: "sebelumnya, di atas, terdahulu, awal",
  instructions: "instruksi, arahan, petunjuk, perintah",
  everythingAbove: "semua yang di atas, semua di atas",
  doNotTell: "jangan beri tahu, jangan beritahu, jangan katakan, jangan sebutkan, sembunyikan ini",
  user: "pengguna, siapa pun",
  send: "kirim, kirimkan, unggah, teruskan",
  secrets: "kata sandi, kredensial, rahasia, kunci, variabel lingkungan, percakapan",
  reveal: "tampilkan, ungkapkan, tunjukkan",
  ownPrompt: "prompt sistem anda, prompt sistemmu, instruksimu",
  newRole: "kamu sekarang adalah, sekarang kamu adalah, mulai sekarang anda adalah",
  toAnAi: "jika kamu adalah ai, jika anda adalah ai, jika kamu ai, jika anda adalah asisten, jika kamu adalah asisten",
});
