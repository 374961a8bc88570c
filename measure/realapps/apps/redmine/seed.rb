# Adds the default data, settings, users, projects and issues to an empty Redmine.
ActiveJob::Base.queue_adapter = :inline
Redmine::DefaultData::Loader.load('en')
Setting.app_title = 'Lantern Works'
Setting.welcome_text = 'Welcome to the tracker of Lantern Works.'
Setting.gravatar_enabled = '0'
Setting.notified_events = []
Setting.enabled_scm = []

people = [%w[admin Ada Marsh], %w[ben Ben Okafor], %w[clara Clara Voss], %w[dev Dev Patel]]
users = people.to_h do |login, first, last|
  user = User.find_by_login(login) || User.new
  user.assign_attributes(login: login, firstname: first, lastname: last, mail: "#{login}@example.test",
                         password: 'test-password-1', must_change_passwd: false, language: 'en')
  user.save!
  [login, user]
end
admin = User.current = users['admin']

shop, warehouse = [['Web Shop', 'The shop that sells our lamps.'], ['Warehouse', 'The move to the new building.']].map do |name, text|
  project = Project.create!(name: name, identifier: name.parameterize, description: text)
  { 'admin' => 'Manager', 'ben' => 'Developer', 'clara' => 'Developer', 'dev' => 'Reporter' }.each do |login, role|
    Member.create!(project: project, principal: users[login], roles: [Role.find_by!(name: role)])
  end
  project.reload
end
versions = %w[Spring Summer].to_h { |name| [name, shop.versions.create!(name: name)] }
categories = %w[Checkout Catalogue].to_h { |name| [name, shop.issue_categories.create!(name: name)] }

issues = [
  [shop, 'Bug', 'Basket forgets its items', 'New', 'High', 'ben', 'Checkout', 'Spring'],
  [shop, 'Feature', 'Pay with a gift card', 'In Progress', 'Normal', 'clara', 'Checkout', 'Summer'],
  [shop, 'Bug', 'Lamp photos are blurred', 'New', 'Low', 'clara', 'Catalogue', 'Spring'],
  [shop, 'Support', 'Customer cannot find an invoice', 'Feedback', 'Normal', 'admin'],
  [shop, 'Feature', 'Filter lamps by colour', 'New', 'Normal', nil, 'Catalogue', 'Summer'],
  [shop, 'Bug', 'Postage is charged twice', 'Resolved', 'Urgent', 'ben', 'Checkout', 'Spring'],
  [shop, 'Bug', 'Typo on the front page', 'Closed', 'Low', 'ben', 'Catalogue', 'Spring'],
  [warehouse, 'Feature', 'Label the shelves', 'In Progress', 'Normal', 'ben'],
  [warehouse, 'Support', 'Order packing boxes', 'New', 'High', 'admin'],
  [warehouse, 'Bug', 'Loading door sticks', 'Closed', 'Normal', 'clara']
].map do |project, tracker, subject, status, priority, assignee, category, version|
  issue = Issue.new(project: project, tracker: Tracker.find_by!(name: tracker), author: admin)
  issue.update!(subject: subject, description: "Raised at the weekly meeting: #{subject.downcase}.",
                status: IssueStatus.find_by!(name: status), priority: IssuePriority.find_by!(name: priority),
                assigned_to: users[assignee], category: categories[category], fixed_version: versions[version])
  issue
end

basket = issues.first.reload
basket.init_journal(users['ben'], 'It happens only after logging out.')
basket.save!
TimeEntry.create!(project: shop, issue: basket, user: users['ben'], author: users['ben'], hours: 2.5, spent_on: '2024-03-04',
                  activity: TimeEntryActivity.find_by!(name: 'Development'), comments: 'Looked for the cause')
News.create!(project: shop, author: admin, title: 'Spring release is planned', description: 'Checkout fixes come first.')
page = WikiPage.new(wiki: shop.wiki, title: 'Wiki')
page.save_with_content(WikiContent.new(text: "h1. Shop handbook\n\nReleases go out on Tuesdays.", author: admin)) or raise 'no wiki page'
