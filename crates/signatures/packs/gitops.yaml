# OpenShift GitOps: Argo CD instances, applications and application sets.
version: 2
product: OpenShift GitOps
kinds:
  - group: argoproj.io
    kind: Application
    upstream: argoproj/argo-cd:pkg/apis/application/v1alpha1/types.go
    health:
      # An Application's conditions have no status: one that is listed holds.
      - when: status.conditions.exists(c, c.type in ['InvalidSpecError', 'ComparisonError', 'DeletionError', 'UnknownError'])
        state: failing
        reason: [conditions.InvalidSpecError, conditions.ComparisonError, conditions.DeletionError, conditions.UnknownError]
        remedy: Argo CD cannot process the application. Check the source, destination or project that the message names.
      - when: status.health.status == 'Degraded'
        state: failing
        reason: [status.health.message, status.health.status]
        since: status.health.lastTransitionTime
      - when: status.operationState.phase == 'Running'
        state: progressing
      - when: status.conditions.exists(c, c.type == 'SyncError')
        state: warning
        reason: [conditions.SyncError]
      - when: status.sync.status == 'OutOfSync' && status.operationState.phase in ['Error', 'Failed']
        state: warning
        reason: [status.operationState.message, status.sync.status]
      - when: status.sync.status in ['OutOfSync', 'Unknown']
        state: warning
        reason: [status.sync.status]
        remedy: The cluster is not known to match the source. Find the resources that differ, and check whether a sync is meant to be manual.
      - when: status.health.status in ['Missing', 'Unknown']
        state: warning
        reason: [status.health.status]
      - when: status.health.status == 'Suspended'
        state: 'off'
      - when: status.health.status == 'Progressing'
        state: progressing
      - when: status.health.status == 'Healthy'
        state: healthy
    remedy: Read the result of the last sync and the resources in its status, then look at those resources on the destination cluster.
    commands:
      - {run: 'oc -n {namespace} describe applications.argoproj.io {name}', purpose: Read its resources and last sync}
    columns:
      - {name: Sync Status, value: status.sync.status}
      - {name: Health Status, value: status.health.status}
    samples:
      - {state: failing, object: {status: {conditions: [{type: ComparisonError, message: no repository}]}}}
      - {state: warning, object: {status: {sync: {status: OutOfSync}, health: {status: Healthy}}}}
      - {state: healthy, object: {status: {sync: {status: Synced}, health: {status: Healthy}}}}

  - group: argoproj.io
    kind: ApplicationSet
    upstream: argoproj/argo-cd:pkg/apis/application/v1alpha1/applicationset_types.go
    health:
      - when: conditions.ErrorOccurred.status == 'True'
        state: failing
        reason: [conditions.ErrorOccurred]
      - when: conditions.ResourcesUpToDate.status == 'True'
        state: healthy
    remedy: Check the generator or template that the message names, and read the ApplicationSet controller's log.
    commands:
      - {run: 'oc -n {namespace} describe applicationsets.argoproj.io {name}', purpose: Read its generators and conditions}
    columns:
      - {name: Up To Date, value: conditions.ResourcesUpToDate.status}
    samples:
      - {state: failing, object: {status: {conditions: [{type: ErrorOccurred, status: 'True', message: bad template}]}}}
      - {state: healthy, object: {status: {conditions: [{type: ResourcesUpToDate, status: 'True'}]}}}

  - group: argoproj.io
    kind: ArgoCD
    upstream: argoproj-labs/argocd-operator:api/v1beta1/argocd_types.go
    health:
      - when: conditions.Reconciled.reason == 'ErrorOccurred'
        state: failing
        reason: [conditions.Reconciled]
      - when: status.phase == 'Failed'
        state: failing
        reason: [status.phase]
      - when: status.phase in ['Pending', 'Unknown']
        state: warning
        reason: [status.phase]
      - when: status.phase == 'Available'
        state: healthy
    remedy: Its status gives the state of each component. Read the pods of the one that is not running, and the GitOps operator's log.
    commands:
      - {run: 'oc -n {namespace} describe argocds.argoproj.io {name}', purpose: Read the state of each component}
      - {run: 'oc -n {namespace} get pods', purpose: Find the pods that are not ready}
    columns:
      - {name: Phase, value: status.phase}
    samples:
      - {state: failing, object: {status: {phase: Failed}}}
      - {state: healthy, object: {status: {phase: Available}}}
alerts: []
signatures:
  - id: gitops-path-missing
    pattern: ': app path does not exist'
    depth: cause
    title: An Application's path is not in its repository
    meaning: Argo CD fetched the revision and found no such directory in it.
    remedy: Compare the Application's source path with the repository at the revision that it follows.
    commands:
      - {run: oc get applications.argoproj.io -A, purpose: Find the applications that are not synced}
    upstream: argoproj/argo-cd:util/app/path/path.go
    sample: 'overlays/test: app path does not exist'
    near_miss: 'overlays/test: app path is absolute'

  - id: gitops-repo-not-permitted
    pattern: "application repo \\S+ is not permitted in project '(?<project>[a-z0-9.-]+)'"
    depth: cause
    title: The Argo CD project {project} does not allow an Application's repository
    meaning: An AppProject limits the repositories that its applications may use, and this one is outside the limit.
    remedy: Compare the Application's repository address with those that the project allows.
    commands:
      - {run: 'oc get appprojects.argoproj.io -A --field-selector metadata.name={project} -o yaml', purpose: Read the allowed sources}
    upstream: argoproj/argo-cd:util/argo/argo.go
    sample: "application repo https://git.example.com/web.git is not permitted in project 'web'"
    near_miss: "namespace web is not permitted in project 'web'"
