import { checkLeads, slashes } from "./check_leads.ts";

const C = `
  void f(char *name, int size) {
    system(name);                                         <= shell-command
    system("ls");
    dlopen(name, 0);                                      <= dynamic-code
    snprintf(sql, 99, "SELECT a FROM %s", name);          <= sql-string
    fopen(argv[1], "r");                                  <= file-path
    strcpy(buffer, name);                                 <= unsafe-memory
    memcpy(buffer, name, size);                           <= unsafe-memory
    memcpy(buffer, name, sizeof(buffer));
    printf(name);                                         <= unsafe-memory
    printf("%s", name);
    rand();                                               <= weak-random
    EVP_md5();                                            <= weak-crypto
    curl_easy_setopt(c, CURLOPT_SSL_VERIFYPEER, 0L);      <= certificate-check-off
  #if 0
    gets(buffer);
  #endif
  }`;

Deno.test("leads in C", () => checkLeads("a.c", slashes, C));

Deno.test("leads in C++", () =>
  checkLeads(
    "a.cpp",
    slashes,
    `${C}
  void g(std::string name) {
    std::system(("ls " + name).c_str());                  <= shell-command
    auto row = "<td>" + name + "</td>";                   <= html-string
    std::ifstream in("docs/" + name);                     <= file-path
    std::regex word("^(a+)+$");                           <= exponential-regex
    try { save(); } catch (...) {}                        <= swallowed-error
  }`,
  ));

Deno.test("leads in Java", () =>
  checkLeads(
    "A.java",
    slashes,
    String.raw`
    class A { void f(String name) {
      Runtime.getRuntime().exec("ls " + name);            <= shell-command
      engine.eval(name);                                  <= dynamic-code
      statement.executeQuery("SELECT a FROM " + name);    <= sql-string
      connection.prepareStatement("SELECT a FROM t WHERE id = ?");
      response.getWriter().println(name);                 <= html-string
      new File(root, name);                               <= file-path
      response.sendRedirect(name);                        <= redirect
      BeanUtils.setProperty(user, name, 1);               <= computed-key
      Pattern.compile("^(\\w+\\s?)*$");                   <= exponential-regex
      name.matches("\\s+x");
      new ObjectInputStream(in);                          <= unsafe-deserialization
      UNSAFE.putLong(address, 1);                         <= unsafe-memory
      new Random();                                       <= weak-random
      new SecureRandom();
      Cipher.getInstance("AES/ECB/PKCS5Padding");         <= weak-crypto
      Cipher.getInstance("AES/GCM/NoPadding");
      client.setHostnameVerifier((a, b) -> true);         <= certificate-check-off
      try { save(); } catch (IOException e) {}            <= swallowed-error
    } }`,
  ));

Deno.test("leads in C#", () =>
  checkLeads(
    "A.cs",
    slashes,
    String.raw`
    class A { void F(string name) {
      Process.Start("cmd", $"/c {name}");                 <= shell-command
      Process.Start("notepad");
      Assembly.LoadFrom(name);                            <= dynamic-code
      new SqlCommand($"SELECT a FROM {name}");            <= sql-string
      Html.Raw(name);                                     <= html-string
      Path.Combine(root, name);                           <= file-path
      Redirect(name);                                     <= redirect
      LocalRedirect(name);
      type.GetProperty(name).SetValue(user, 1);           <= computed-key
      Regex.IsMatch(name, @"^(\d+)*$");                   <= exponential-regex
      new BinaryFormatter();                              <= unsafe-deserialization
      Marshal.Copy(a, b, 0, size);                        <= unsafe-memory
      new Random();                                       <= weak-random
      MD5.Create();                                       <= weak-crypto
      h.ServerCertificateValidationCallback += (a, b, c, d) => true; <= certificate-check-off
      try { Save(); } catch { }                           <= swallowed-error
    } }`,
  ));

Deno.test("leads in Go", () =>
  checkLeads(
    "a.go",
    slashes,
    `
    package a
    func f(name string) {
      exec.Command("sh", "-c", name)                      <= shell-command
      exec.Command("ls", "-l")
      plugin.Open(name)                                   <= dynamic-code
      db.Query(fmt.Sprintf("SELECT a FROM %s", name))     <= sql-string
      db.Query("SELECT a FROM t WHERE id = ?", name)
      template.HTML(name)                                 <= html-string
      filepath.Join(root, name)                           <= file-path
      http.Redirect(w, r, name, 302)                      <= redirect
      regexp.MustCompile("^(a+)+$")
      gob.NewDecoder(in)                                  <= unsafe-deserialization
      unsafe.Pointer(p)                                   <= unsafe-memory
      rand.Intn(9)                                        <= weak-random
      rand.Int(rand.Reader, limit)
      md5.Sum(data)                                       <= weak-crypto
      c := tls.Config{InsecureSkipVerify: true}           <= certificate-check-off
      _ = save()                                          <= swallowed-error
      if err != nil {}                                    <= swallowed-error
      if err != nil { return }
    }`,
  ));

Deno.test("leads in Rust", () =>
  checkLeads(
    "a.rs",
    slashes,
    `
    fn f(name: &str) {
      Command::new("sh").arg("-c").arg(name);             <= shell-command
      Command::new("ls").arg(name);
      Library::new(name);                                 <= dynamic-code
      let sql = format!("SELECT a FROM {name}");          <= sql-string
      PreEscaped(name);                                   <= html-string
      root.join(name);                                    <= file-path
      words.join(name);
      Redirect::to(&name);                                <= redirect
      unsafe { mem::transmute::<A, B>(a) };               <= unsafe-memory
      SmallRng::from_entropy();                           <= weak-random
      Md5::new();                                         <= weak-crypto
      client.danger_accept_invalid_certs(true);           <= certificate-check-off
      match save() { Ok(_) => {}, Err(_) => {} }          <= swallowed-error
      match save() { Ok(_) => {}, Err(e) => log(e) }
    }`,
  ));
